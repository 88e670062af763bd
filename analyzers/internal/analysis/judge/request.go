package judge

import (
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// A request is what a Stripe write sends in one frame, whatever scopes are around it.
type request struct {
	catalog.Write
	values *value.Tracer
	frame  *value.Frame
	edge   *ir.Edge
	params ir.Instr           // none if a declared payment takes no Stripe params
	plain  *value.HTTPRequest // nil unless it is sent without stripe-go
	form   *value.Form        // nil unless its fields are in a body, and not in params

	moves  bool   // a repeat moves money again
	draft  bool   // it does so only if the code goes on to finish what it makes
	caveat string // see payment.Call
	oneUse bool   // its card comes from outside, and no customer keeps it
	trial  bool   // it starts a trial for a customer that is made with no means of payment

	key      carrier
	texts    []value.Text
	sketch   payment.Key    // the key, without what depends on the path
	volatile []value.Origin // the parts of its body that may vary
	client   payment.Client
	// settled says that it has a key, and that nothing in it may vary.
	settled bool
}

type requestKey struct {
	frame *value.Frame
	edge  *ir.Edge
}

const movesNoMoney = "a repeat of it moves no money"

// request returns what e sends in f, or nil if that is no write.
func (j *Judge) request(f *value.Frame, e *ir.Edge) *request {
	r, ok := j.requests[requestKey{f, e}]
	if ok {
		return r
	}
	if r = newRequest(j.values, f, e); r != nil {
		r.classify()
		r.trial = r.moves && slices.ContainsFunc(r.Trial.Fields, r.alwaysSets) && r.hasBareCustomer()
		r.readKey()
		if r.moves || r.draft {
			r.readClient()
		}
	}
	j.requests[requestKey{f, e}] = r
	return r
}

func newRequest(values *value.Tracer, f *value.Frame, e *ir.Edge) *request {
	write, ok := values.Endpoint(f, e)
	if !ok {
		return nil
	}
	r := &request{Write: write, values: values, frame: f, edge: e, params: e.Operand(catalog.Last)}
	if raw, ok := ir.Role[catalog.Raw](e); ok {
		r.params = e.Operand(raw.Params)
		if body := e.Operand(raw.Body); body.Valid() {
			r.form = values.RawForm(f, e, body)
		}
	} else if send, ok := ir.Role[catalog.Send](e); ok && !write.Declared {
		r.readPlain(send)
	} else if write.Declared && r.params.Valid() && !catalog.IsStripe(r.params.Unboxed().Type().Package()) {
		r.params = ir.Instr{}
	}
	return r
}

// trace returns the origins of a field of the params, or of all of them.
func (r *request) trace(mode value.Mode, fields ...string) []value.Origin {
	switch {
	case r.form != nil && len(fields) > 0 && fields[0] != catalog.ParamsField:
		return r.form.Field(fields[0], mode)
	case r.plain != nil:
		return r.tracePlain(mode, fields...)
	}
	return r.values.Trace(r.frame, r.params, r.values.Program.Fields(nil, fields...), r.edge.Site, mode)
}

func (r *request) field(name string) []value.Origin {
	return r.trace(value.Presence|value.ByName, name)
}

func (r *request) sets(name string) bool {
	return name != "" && slices.ContainsFunc(r.field(name), value.Origin.IsSet)
}

// classify decides from its fields whether a repeat of the request moves money again.
func (r *request) classify() {
	isFalse := func(text value.Text) bool { return text.With(catalog.Hole) == "false" }
	switch {
	case !r.Moves:
		r.caveat = movesNoMoney
	case r.Unknown != "":
		r.moves = true
		return
	case r.IfSet != "":
		r.moves, r.caveat = r.sets(r.IfSet) || r.mayBeTrue(r.OrTrue), "it sets no "+r.IfSet
	case r.IfFalse != "":
		r.moves, r.caveat = slices.ContainsFunc(r.fieldTexts(r.IfFalse), isFalse), "its "+r.IfFalse+" is not false"
	case r.Unless.With != "":
		r.classifyException()
		return
	case r.Draft, r.IfTrue != "" && !r.mayBeTrue(r.IfTrue):
		r.draft, r.caveat = true, "the code does not go on to "+strings.Join(r.OrThen, " or ")+" what it makes"
		return
	default:
		r.moves = true
	}
	if !r.moves {
		return
	}
	if r.caveat = ""; slices.ContainsFunc(r.Caveat.Fields, r.sets) {
		r.caveat = r.Caveat.Why
	}
	r.oneUse = slices.ContainsFunc(r.OneUse.Fields, r.comesFromOutside) && !r.sets(catalog.Stripe().Customer)
}

func (r *request) classifyException() {
	exempt := r.Unless
	if exempt.Field != "" && !r.always(exempt.Field, exempt.Equals) {
		r.moves = true
		return
	}
	written := carrier{origins: r.field(r.Unless.With)}.written()
	switch {
	case r.IfVaries != "" && (!written || len(r.trace(value.Deep|value.Volatile, r.Unless.With)) > 0):
		r.moves, r.caveat = true, r.IfVaries
	case !written:
		r.moves = true
	case exempt.Field != "":
		r.caveat = "its " + exempt.Field + " is " + exempt.Equals
	default:
		r.caveat = "it sets " + r.Unless.With
	}
}

// always reports whether a field is visibly one constant.
func (r *request) always(name, constant string) bool {
	texts := r.fieldTexts(name)
	return len(texts) > 0 && !slices.ContainsFunc(texts, func(text value.Text) bool {
		return text.With(catalog.Hole) != constant
	})
}

// comesFromOutside reports whether a field is set, and from nothing that is stored.
func (r *request) comesFromOutside(name string) bool {
	origins := r.trace(value.Deep, name)
	return slices.ContainsFunc(origins, func(o value.Origin) bool { return o.Kind == value.Outside }) &&
		!slices.ContainsFunc(origins, func(o value.Origin) bool {
			return o.Kind == value.Stored || o.Kind == value.Unknown
		})
}

func describe(write catalog.Write, call ir.Instr) payment.Call {
	return payment.Call{
		Site:     call.Site(),
		Name:     write.Name,
		Endpoint: write.Resource + " " + write.Action,
		Func:     call.Func.Name(),
		Renewed:  write.Renewed,
		KeyLife:  int(write.KeyLife.Hours()),
	}
}

// describeCall fills in the call, and leaves the path only the scopes that repeat
// enough of the code to move money.
func (j *verdict) describeCall() {
	r, call := j.request, describe(j.request.Write, j.path.Call)
	call.Payment, call.Caveat = r.moves, r.caveat
	for _, f := range slices.Backward(j.path.Finishes) {
		if r.draft && !call.Payment && f.Resource == r.Resource && slices.Contains(r.OrThen, f.Action) {
			call.Payment, call.Caveat = true, ""
			j.keepScopes(func(s *flow.Scope) bool { return s.Contains(f.Location) })
		}
	}
	onlyRequests := !slices.ContainsFunc(j.path.Scopes, func(s flow.Scope) bool { return s.Kind != payment.Request })
	if r.oneUse && len(j.path.Scopes) > 0 && onlyRequests {
		call.Caveat = r.OneUse.Why
	}
	if call.Payment && j.startsCardlessTrial() {
		call.Caveat = r.Trial.Why
	}
	if r.Unknown != "" {
		j.doubt(j.path.Call, payment.Unknown, r.Unknown)
	}
	j.out.Call = call
}

// keepScopes leaves the path the scopes that keep accepts, and perhaps changes.
func (j *verdict) keepScopes(keep func(*flow.Scope) bool) {
	path := *j.path
	path.Scopes = nil
	for _, s := range j.path.Scopes {
		if keep(&s) {
			path.Scopes = append(path.Scopes, s)
		}
	}
	j.path = &path
}
