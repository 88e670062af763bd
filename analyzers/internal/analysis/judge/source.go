package judge

import (
	"cmp"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/schema"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// parts returns the values that a hole is made from.
func (s sketcher) parts(o value.Origin) []value.Origin { return s.partsWithin(o, maxNesting) }

func (s sketcher) partsWithin(o value.Origin, depth int) []value.Origin {
	call := o.Instr.Library()
	switch {
	case o.Kind == value.Item, o.Kind == value.Literal, o.IsEmpty():
		return nil
	case o.Kind != value.Made || reads(o):
		return []value.Origin{o}
	}
	var parts []value.Origin
	holdsMore := func(v ir.Instr) bool { return v.Class.Shared() || v.Op.IsAddress() }
	if call != nil && depth > 0 && !slices.ContainsFunc(call.Inputs(), holdsMore) {
		for _, input := range call.Inputs() {
			for _, part := range s.values.Trace(o.Context(), input, nil, o.Instr, value.ByName) {
				parts = append(parts, s.partsWithin(part, depth-1)...)
			}
		}
	}
	if len(parts) > 0 {
		return parts
	}
	for _, part := range s.values.Trace(o.Context(), o.Instr, nil, o.Instr, value.Deep) {
		if part.Kind != value.Made {
			parts = append(parts, s.partsWithin(part, 0)...)
		}
	}
	return parts
}

// reads reports whether o is what a library finds in a request, a message or its like:
//
//	chi.URLParam(r, "id")
func reads(o value.Origin) bool {
	call := o.Instr.Library()
	if call == nil || catalog.Stringifies(call.Symbol) || catalog.Accumulates(call.Symbol.Name()) {
		return false
	}
	isHandle := func(v ir.Instr) bool { return v.Class.Shared() && v.Class != digest.Slice && v.Op != digest.Box }
	isData := func(v ir.Instr) bool { return v.Op != digest.Const && !isHandle(v) }
	return slices.ContainsFunc(call.Inputs(), isHandle) && !slices.ContainsFunc(call.Inputs(), isData)
}

// entryOf returns the constant name by which o is read, or "".
func entryOf(o value.Origin) string {
	if o.Entry() != "" || !reads(o) {
		return o.Entry()
	}
	if o.Part.Length() == 1 && o.Part.Kind == ir.ByKey { // mux.Vars(r)["id"]
		return o.Part.Name
	}
	name := o.Instr.Library().Operand(catalog.Last)
	if name.Valid() && name.Op == digest.Const && name.Class == digest.Text {
		return name.Text()
	}
	return ""
}

// reshapes reports whether o is a library's result that does more than fetch a
// value, write it as text or read it from one.
func reshapes(o value.Origin) bool {
	call := o.Instr.Library()
	if o.Kind != value.Made || call == nil || catalog.Stringifies(call.Symbol) || reads(o) {
		return false
	}
	args := call.Arguments()
	return len(args) == 0 || args[0].Class != digest.Text || !catalog.Parses(call.Symbol.Name())
}

// source names the value that a part of a key comes from, in as many ways as it takes
// for one to survive a rename, or a move from a struct to a query. So the column
// orders.id, the field Order.ID and the JSON member order_id are all "orderid". This
// errs towards taking two values for one.
func (s sketcher) source(o value.Origin) payment.Source {
	switch last := o.Part.Last(); {
	case o.Column != nil:
		return s.columnSource(o)
	case entryOf(o) != "":
		return s.entrySource(entryOf(o))
	case o.Kind == value.Counter:
		return payment.Source{"counter"}
	case o.Part != nil && last.Kind == ir.ByField:
		return s.fieldSource(o)
	case o.Part != nil && (last.Kind == ir.ByPosition || last.Kind == ir.ByColumn): // its query is out of sight
		return payment.Source{cmp.Or(plainName(last.Name), fmt.Sprint("column ", last.Index))}
	case o.Instr.Op == digest.Param:
		return parameterSource(o.Instr)
	case givenAs(o).Valid():
		return parameterSource(givenAs(o))
	case o.Instr.Library() == nil || s.values.Program.Owns(o.Instr.Symbol()):
		return payment.Source{"input"}
	}
	return payment.Source{o.Name(), plainName(strings.TrimPrefix(o.Instr.Symbol().Name(), "Get"))}
}

func parameterSource(param ir.Instr) payment.Source {
	return payment.Source{plainName(param.Text()), fmt.Sprint("parameter ", param.Index)}
}

// givenAs returns the parameter in which a library gives o to a function that it runs, or none:
//
//	w.RegisterWorkflow(func(ctx workflow.Context, orderID string) error { ... })
func givenAs(o value.Origin) ir.Instr {
	for _, step := range o.Trail.Steps() {
		if step.Kind == value.Entered && step.Param >= 0 && step.Edge.Kind == ir.Callback && step.Edge.Site == o.Instr {
			return step.Edge.Func.Instr(digest.Ref(step.Param))
		}
	}
	return ir.Instr{}
}

// entrySource names a header or its like. One that the program itself sets, as a
// middleware does for its handlers, has the names of the headers that it is set from too.
func (s sketcher) entrySource(entry string) payment.Source {
	names := payment.Source{plainName(entry), payment.EntryName(entry)}
	for _, e := range s.puts(entry) {
		role, _ := ir.Role[catalog.Put](e)
		frame := s.values.AnyCall(e.Site.Func)
		for _, o := range s.values.Trace(frame, e.Operand(role.Value), nil, e.Site, value.ByName) {
			if from := entryOf(o); from != "" {
				names = append(names, plainName(from))
			}
		}
	}
	return names
}

// puts returns the calls by which the program sets an entry.
func (s sketcher) puts(entry string) []*ir.Edge {
	return slices.DeleteFunc(s.values.Program.External(ir.Is[catalog.Put]), func(e *ir.Edge) bool {
		role, _ := ir.Role[catalog.Put](e)
		key := e.Operand(role.Key)
		return !key.Valid() || key.Unboxed().Op != digest.Const || key.Unboxed().Text() != entry
	})
}

// isOwnEntry reports whether o is an entry as a request came with it, of a name that the
// program sets itself on the same kind of thing, as with c.Set("user") and c.Get("user").
func (s sketcher) isOwnEntry(o value.Origin) bool {
	get := o.Instr.Library()
	if get == nil || o.Kind != value.Outside || entryOf(o) == "" {
		return false
	}
	return slices.ContainsFunc(s.puts(entryOf(o)), func(put *ir.Edge) bool {
		role, _ := ir.Role[catalog.Put](put)
		return role.Aside && put.Symbol.Owner() == get.Symbol.Owner()
	})
}

func (s sketcher) columnSource(o value.Origin) payment.Source {
	names := memberNames(o.Column.Table, o.Column.Name)
	table := s.values.Schema.Table(o.Column.Table, filepath.Dir(o.Instr.Position().File))
	if table != nil && len(table.Edits) > 0 {
		// A migration that renames either leaves the one that made them alone.
		made := table.Edits[0]
		index := slices.IndexFunc(table.Columns, func(c schema.Column) bool { return c.Name == o.Column.Name })
		names = append(names, fmt.Sprintf("column %d of %s:%d", index, filepath.Base(made.File), made.Line))
	}
	return names
}

func (s sketcher) fieldSource(o value.Origin) payment.Source {
	field := o.Part.Last()
	names := memberNames(field.Owner.Name(), field.Name)
	number := fieldNumber(o)
	if number >= 0 {
		names = append(names, fmt.Sprintf("field %d of %s", number, field.Owner.Name()))
	}
	record := s.values.Program.Record(field.Owner)
	if record == nil {
		// All of Stripe's objects have an ID, and an event's is not that of the invoice in it.
		if catalog.IsStripe(field.Owner.Package()) {
			return names
		}
		return append(names, plainName(field.Name))
	}
	for _, f := range record.Fields {
		for _, format := range []string{"json", "bson", "db", "dynamodbav", "firestore"} {
			member, _, _ := strings.Cut(reflect.StructTag(f.Tag).Get(format), ",")
			if f.Name == field.Name && plainName(member) != "" {
				names = append(names, memberNames(field.Owner.Name(), member)...)
			}
		}
	}
	// A struct that is renamed keeps its size.
	return append(names, fmt.Sprintf("field %d of %d", number, len(record.Fields)))
}

// fieldNumber returns the place in its struct of the field that o is, as a function
// on its trail reads it, or -1.
func fieldNumber(o value.Origin) int {
	field := o.Part.Last()
	funcs := []*ir.Func{o.Instr.Func}
	for _, step := range o.Trail.Steps() {
		if funcs = append(funcs, step.Instr.Func); step.Edge != nil && step.Edge.Func != nil {
			funcs = append(funcs, step.Edge.Func)
		}
	}
	for _, fn := range funcs {
		for read := range fn.Each(digest.Field) {
			if read.Symbol() == field.Owner.Member(field.Name) {
				return int(read.Index)
			}
		}
	}
	return -1
}

// memberNames names a column or field with its owner and, unless every owner has
// one of that name, without. An ID may go by its owner's name alone, as in event.Order.
func memberNames(owner, member string) payment.Source {
	owner, member = strings.TrimSuffix(plainName(owner), "s"), plainName(member)
	if member == "id" {
		return payment.Source{owner + member, cmp.Or(owner, member)}
	}
	return payment.Source{owner + member, member}
}

func plainName(name string) string {
	return strings.ToLower(strings.NewReplacer("_", "", "-", "").Replace(name))
}
