package conformance

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
)

// A use is a declaration that is being held against a role.
type use struct {
	obj    types.Object
	sig    *types.Signature // nil unless obj is a function
	faults []string
}

// misfits returns the ways in which a declaration cannot have a role.
func misfits(obj types.Object, role catalog.Role) []string {
	u := &use{obj: obj}
	if f, ok := obj.(*types.Func); ok {
		u.sig = f.Signature()
	}
	switch role.(type) {
	case catalog.Message, catalog.Bundle:
		_, isType := obj.(*types.TypeName)
		u.expect(isType, "it is not a type")
	case catalog.Source, catalog.Handle, catalog.Clause, catalog.Read, catalog.Duplicate,
		catalog.JobID, catalog.JobArgs, catalog.Recorded, catalog.Served, catalog.Route, catalog.Asks,
		catalog.Annotate, catalog.Annotation:
	case catalog.Named, catalog.Published, catalog.Glue:
		_, isField := obj.(*types.Var)
		u.expect(isField, "it is not a field")
	default:
		u.expect(u.sig != nil, "it is not a function")
	}
	// Every operand must pick something, also in a role that has no case below.
	for field, value := range reflect.ValueOf(role).Fields() {
		if o, ok := reflect.TypeAssert[catalog.Operand](value); ok && o != 0 && o != catalog.Every {
			u.expect(u.operand(o) != nil, "%s picks nothing", field.Name)
		}
	}
	if len(u.faults) == 0 {
		u.fit(role)
		u.fitWiring(role)
	}
	return u.faults
}

func (u *use) fit(role catalog.Role) {
	switch r := role.(type) {
	case catalog.Source:
		u.want("Fills", r.Fills, isSlice)
		u.expect(u.sig == nil || r.Fills != 0 || u.returns(isValue), "it returns nothing")
	case catalog.Copy:
		u.want("From", r.From, anything)
		u.expect(u.returns(anything), "it returns nothing")
	case catalog.Put:
		u.want("Key", r.Key, either(isString, isAny))
		for _, path := range r.Fields {
			owner, field, _ := strings.Cut(path, ".")
			t := u.obj.Pkg().Scope().Lookup(owner)
			u.expect(t != nil && member(t.Type(), field) != nil, "there is no field %s", path)
		}
	case catalog.Get:
		u.want("Key", r.Key, either(isString, isAny))
	case catalog.With:
		u.want("Parent", r.Parent, is("context.Context"))
	case catalog.Decode:
		u.want("Into", r.Into, isShared)
	case catalog.Feed:
		u.want("Into", r.Into, either(isSlice, isMap, has("Write")))
	case catalog.Calendar:
		u.want("Layout", r.Layout, isString)
		u.want("Span", r.Span, is("time.Duration"))
	case catalog.Print:
		u.want("Format", r.Format, isString)
		u.want("Into", r.Into, has("Write"))
	case catalog.Sort:
		u.want("List", r.List, isShared)
	case catalog.Exit:
		u.expect(u.sig.Results().Len() == 0, "it has results")
	case catalog.Fail:
		u.expect(u.returns(is("error")), "it returns no error")
	case catalog.Inspect:
		u.want("Error", r.Error, is("error"))
	case catalog.Callback:
		u.fitCallback(r)
	case catalog.Delivery:
		u.condition("Unless", r.Unless)
		if c := r.Unless; c.Of != 0 && c.Field == "" && len(u.faults) == 0 { // one flag among several
			u.expect(strings.HasSuffix(u.name(c.Of), "Ack"), "Unless is the flag %s", u.name(c.Of))
		}
		u.expect(r.Inside || r.Parses || u.returns(isValue), "it returns nothing")
	case catalog.End:
		u.want("the receiver", catalog.Receiver, anything)
	case catalog.Statement:
		u.want("Text", r.Text, either(isString, isAny, has(r.Field)))
		// GORM v1 takes the column of an Update among its variadic arguments.
		u.expect(r.Template != "" || !u.isVariadic(r.Text), "Text is variadic")
		u.want("Into", r.Into, isShared)
		u.want("Through", r.Through, either(has("Exec"), has("Query"), has("ExecContext"), has("QueryContext")))
	case catalog.Clause:
		u.want("Text", r.Text, either(isString, isShared))
		_, isField := u.obj.(*types.Var) // its own value fills the gap
		fits := r.As != catalog.AsSQL || strings.Contains(r.Template, "%s") == (r.Text != 0)
		u.expect(isField || fits, "Template and Text do not go together")
	case catalog.Acquire:
		u.want("Name", r.Name, u.isName(r.Name))
		u.want("Expiry", r.Expiry, func(t types.Type) bool {
			isOption := u.isVariadic(r.Expiry) // made from a duration by a function with the role Copy
			return isOption || is("time.Duration")(fieldAt(t, r.ExpiryField))
		})
		u.condition("Inverted", r.Inverted)
		u.condition("If", r.If)
		u.answers(r.Answer)
	case catalog.Expire:
		u.want("Name", r.Name, isString)
		u.want("After", r.After, is("time.Duration"))
		u.want("At", r.At, is("time.Time"))
	case catalog.Setting:
		for _, c := range r.AnyOf {
			u.condition("AnyOf", c)
		}
		u.condition("Unless", r.Unless)
	case catalog.Document:
		u.want("Filter", r.Filter, isAny)
		u.want("Change", r.Change, isAny)
		u.want("Input", r.Input, has("ConditionExpression"))
		u.expect(r.Filter == 0 || (u.name(r.Filter) == "filter") != r.ByID, "Filter is not the filter")
		u.want("Inserts", r.Inserts, isAny)
		u.resultHas(r.Matched, r.NewID)
	case catalog.Enqueue:
		u.want("Job", r.Job, func(t types.Type) bool { return either(has("Kind"), has("Payload"))(fieldAt(t, r.Field)) })
		u.want("Func", r.Func, either(isFunc, isAny))
		u.fitDefaults(r.Defaults)
	case catalog.NewJob:
		u.want("Kind", r.Kind, isString)
		u.want("Args", r.Args, isSlice)
	case catalog.Works:
		u.want("Kind", r.Kind, isString)
	case catalog.Recorded:
		u.want("Func", r.Func, isFunc)
	case catalog.NewRequest:
		u.want("Method", r.Method, isString)
		u.want("URL", r.URL, isString)
		u.want("Body", r.Body, isShared)
		u.expect(u.name(r.Method) == "method" && u.name(r.URL) == "url", "Method and URL are other strings")
	case catalog.Send:
		u.want("Request", r.Request, func(t types.Type) bool { return is("net/http.Header")(fieldAt(t, r.Headers)) })
		u.resultHas(r.Status)
		u.want("Method", r.Method, isString)
		u.want("Body", r.Body, isShared)
		u.expect(r.URL == 0 || u.name(r.URL) == "url", "URL is another string")
	case catalog.RequestPart:
		u.want("Key", r.Key, isString)
		u.expect(u.returns(is(u.sig.Recv().Type().String())), "it does not return its receiver")
	case catalog.Release:
		u.want("Name", r.Name, u.isName(r.Name))
	case catalog.Read:
		u.want("From", r.From, has("Next"))
		u.want("Into", r.Into, isShared)
		u.answers(r.Answer)
	case catalog.Connect:
		u.want("Secret", r.Secret, isString)
		u.want("Backends", r.Backends, either(has(catalog.APIField), isFunc))
	case catalog.Backend:
		u.want("Config", r.Config, has(catalog.URLField))
	case catalog.Redirect:
		u.want("Backend", r.Backend, has("Call"))
	case catalog.Raw:
		u.want("Method", r.Method, isString)
		u.want("Path", r.Path, isString)
		u.want("Params", r.Params, has("GetParams"))
		u.expect(r.Body == 0 || slices.Contains([]string{"body", "content", "form"}, u.name(r.Body)), "Body is another operand")
		u.expect(u.name(r.Method) == "method" && u.name(r.Path) == "path", "Method and Path are %s and %s", u.name(r.Method), u.name(r.Path))
	}
}

func (u *use) fitCallback(r catalog.Callback) {
	switch {
	case r.Func == catalog.Every:
		runnable := either(isFunc, has("ServeHTTP"))
		found := false
		for i := range u.sig.Params().Len() {
			found = found || runnable(u.operand(catalog.Arg(i)))
		}
		u.expect(found, "it takes no function")
	case r.Method == "*":
		u.want("Func", r.Func, isAny)
	case r.Method != "":
		u.expect(has(r.Method)(u.operand(r.Func)), "Func has no %s", r.Method)
	case r.Field != "":
		u.expect(holdsFunc(u.operand(r.Func), r.Field), "Func has no %s", r.Field)
	default:
		u.want("Func", r.Func, either(isFunc, isAny, isTypeParam))
	}
	if t := u.operand(r.Func); r.Scope != 0 && t != nil && isFunc(t) && !isTypeParam(t) {
		// A hook or a predicate beside the work is given the work's error.
		hook := &use{sig: t.Underlying().(*types.Signature)}
		first := hook.operand(catalog.Arg(0))
		u.expect(first == nil || !is("error")(first), "Func is a hook")
	}
	u.expect(r.Args == 0 || u.isVariadic(r.Args) || u.handsOn(r), "Args is neither variadic nor what Func takes first")
	if r.Attempt != 0 {
		callback, _ := u.operand(r.Func).Underlying().(*types.Signature)
		inner := &use{sig: callback}
		inner.want("Attempt", r.Attempt, isInteger)
		u.faults = append(u.faults, inner.faults...)
	}
}

// fitDefaults checks the settings against the type that has the method's name.
func (u *use) fitDefaults(d catalog.Defaults) {
	for _, setting := range d.Settings {
		for _, c := range setting.AnyOf {
			field := fieldAt(u.obj.Pkg().Scope().Lookup(d.Method).Type(), c.Field)
			u.expect(field != types.Typ[types.Invalid], "%s has no %s", d.Method, c.Field)
		}
	}
}

// resultHas checks that a result has each of the fields that is named.
func (u *use) resultHas(fields ...string) {
	for _, field := range fields {
		u.expect(field == "" || u.returns(has(field)), "no result has %s", field)
	}
}

func (u *use) expect(ok bool, format string, args ...any) {
	if !ok {
		u.faults = append(u.faults, fmt.Sprintf(format, args...))
	}
}

// want checks the type of an operand, if the role has it.
func (u *use) want(label string, o catalog.Operand, fits predicate) {
	if o != 0 {
		t := u.operand(o)
		u.expect(t != nil && fits(t), "%s is %v", label, t)
	}
}

func (u *use) condition(label string, c catalog.Condition) {
	t := u.operand(c.Of)
	if c.Of == 0 || t == nil {
		u.expect(c.Of == 0, "%s picks nothing", label)
		return
	}
	t = pointee(fieldAt(t, c.Field))
	_, notNumber := strconv.Atoi(c.Text)
	switch {
	case t == types.Typ[types.Invalid]:
		u.expect(false, "%s has no %s", label, c.Field)
	case c.Match != catalog.Contains && c.Match != catalog.Equals:
	case c.Text == "true" || c.Text == "false":
		u.expect(isBool(t), "%s is %s", label, t)
	case notNumber == nil:
		u.expect(isInteger(t), "%s is %s", label, t)
	default:
		u.expect(isString(t) || c.Of == catalog.Receiver, "%s is %s", label, t) // a receiver is made from its text
	}
}

// answers checks that a function's results, or a field, can carry an answer.
func (u *use) answers(answer catalog.Answer) {
	carries := map[catalog.Answer]predicate{
		catalog.Later:     anything,
		catalog.Count:     either(isBool, isInteger, isChan, isAny),
		catalog.OneRow:    is("error"),
		catalog.Rows:      isSlice,
		catalog.More:      isBool,
		catalog.Refusal:   either(is("error"), has("Err")), // as a Redis command has
		catalog.Violation: is("error"),
	}[answer]
	callsBack := answer == catalog.Rows && u.operand(catalog.Last) != nil && isFunc(u.operand(catalog.Last)) // once for each row
	u.expect(u.returns(carries) || callsBack || u.sig == nil && carries(u.obj.Type()), "no result can carry answer %d", answer)
}

// isName accepts what competitors can collide on: text, or the lock itself.
func (u *use) isName(o catalog.Operand) predicate {
	if o == catalog.Receiver {
		return anything
	}
	return either(isString, isSlice, isAny, has("Path"))
}

func (u *use) returns(fits predicate) bool {
	return u.sig != nil && slices.ContainsFunc(slices.Collect(u.sig.Results().Variables()), func(v *types.Var) bool { return fits(v.Type()) })
}

// index returns the parameter that an operand falls on, or -1.
func (u *use) index(o catalog.Operand) int {
	if u.sig == nil {
		return -1
	}
	switch last := u.sig.Params().Len() - 1; {
	case o == catalog.Last, u.sig.Variadic() && o.Index() > last:
		return last
	case o.Index() < 0 || o.Index() > last:
		return -1
	}
	return o.Index()
}

func (u *use) isVariadic(o catalog.Operand) bool {
	return u.index(o) >= 0 && u.sig.Variadic() && u.index(o) == u.sig.Params().Len()-1
}

func (u *use) name(o catalog.Operand) string { return u.sig.Params().At(u.index(o)).Name() }

// operand returns the type of the value that o picks, or nil.
func (u *use) operand(o catalog.Operand) types.Type {
	switch {
	case o == catalog.Receiver && u.sig != nil && u.sig.Recv() != nil:
		return u.sig.Recv().Type()
	case u.index(o) < 0:
		return nil
	case u.isVariadic(o):
		return u.sig.Params().At(u.index(o)).Type().(*types.Slice).Elem()
	}
	return u.sig.Params().At(u.index(o)).Type()
}

// handsOn reports whether a callback's first parameter has the type of the operand Args.
func (u *use) handsOn(r catalog.Callback) bool {
	callback, ok := u.operand(r.Func).Underlying().(*types.Signature)
	return ok && callback.Params().Len() > 0 && types.Identical(callback.Params().At(0).Type(), u.operand(r.Args))
}
