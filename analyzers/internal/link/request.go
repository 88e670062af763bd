package link

import (
	"cmp"
	"maps"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A request is a Stripe write at one call.
type request struct {
	catalog.Write
	edge   *program.Edge
	params program.Instr // none if a declared payment takes no Stripe params
}

func (w *walker) request(t trip, e *program.Edge) (request, bool) {
	if write, ok := program.Role[catalog.Write](e); ok {
		r := request{Write: write, edge: e, params: e.Operand(catalog.Last)}
		if write.Declared && r.params.Valid() && !catalog.IsStripe(r.params.Unboxed().Type().Package()) {
			r.params = program.Instr{}
		}
		return r, true
	}
	raw, _ := program.Role[catalog.Raw](e)
	for _, method := range w.Texts(t.frame, e.Operand(raw.Method), nil, e.Site) {
		for _, path := range w.Texts(t.frame, e.Operand(raw.Path), nil, e.Site) {
			if write, ok := w.Program.Catalog.Endpoint(method.With("{}"), path.With("{}")); ok {
				return request{Write: write, edge: e, params: e.Operand(raw.Params)}, true
			}
		}
	}
	return request{}, false
}

func (w *walker) field(t trip, r request, name string) []flow.Origin {
	return w.Trace(t.frame, r.params, w.Program.Fields(nil, name), t.call, flow.Presence|flow.Thorough)
}

func isSet(o flow.Origin) bool { return o.Kind != flow.Empty && o.Mode&flow.Behind == 0 }

// moves reports whether a repeat of a request moves money again, and which of
// t's scopes repeat enough of the code for that.
func (w *walker) moves(t trip, r request) (moves bool, scopes []scope) {
	scopes = t.scopes
	set := func(name string) bool { return slices.ContainsFunc(w.field(t, r, name), isSet) }
	switch {
	case !r.Moves:
		return false, scopes
	case r.IfSet != "":
		return set(r.IfSet), scopes
	case r.IfFalse != "":
		return slices.ContainsFunc(w.field(t, r, r.IfFalse), func(o flow.Origin) bool {
			return o.Kind == flow.Empty && o.Instr.Op == digest.Const && o.Instr.Class == digest.Bool
		}), scopes
	case r.Unless.With != "":
		exempt := catalog.Condition{Of: catalog.Last, Field: r.Unless.Field, Text: r.Unless.Equals}
		with := carrier{origins: w.field(t, r, r.Unless.With)}
		return exempt.Field != "" && !w.Holds(t.frame, r.edge, exempt) || !with.written(), scopes
	case r.IfTrue == "" || set(r.IfTrue):
		return true, scopes
	}
	for _, f := range slices.Backward(t.finishes) {
		if f.resource == r.Resource && slices.Contains(r.OrThen, f.action) {
			return true, slices.DeleteFunc(slices.Clone(scopes), func(s scope) bool { return !s.contains(f.Location) })
		}
	}
	return false, scopes
}

// A finish is a write that makes an earlier creation move money, such as the
// confirmation of a PaymentIntent.
type finish struct{ resource, action string }

func (f finish) compare(other finish) int {
	return cmp.Or(cmp.Compare(f.resource, other.resource), cmp.Compare(f.action, other.action))
}

// A finishAt is a finish that follows a trip's call.
type finishAt struct {
	finish
	flow.Location
}

// finishingFuncs returns, for each finish that the program has, the functions
// that lead to it.
func finishingFuncs(p *program.Program) map[finish]map[*program.Func]bool {
	writes := p.External(program.Is[catalog.Write])
	calls := map[finish][]*program.Edge{}
	for _, e := range writes {
		write, _ := program.Role[catalog.Write](e)
		calls[finish{write.Resource, write.Action}] = append(calls[finish{write.Resource, write.Action}], e)
	}
	funcs := map[finish]map[*program.Func]bool{}
	for _, e := range writes {
		write, _ := program.Role[catalog.Write](e)
		for _, action := range write.OrThen {
			if f := (finish{write.Resource, action}); funcs[f] == nil && calls[f] != nil {
				funcs[f] = program.Reaching(calls[f])
			}
		}
	}
	return funcs
}

// finishedAfter adds the finishes that t's function applies to what t's call yields.
func (w *walker) finishedAfter(t trip) []finishAt {
	finishes := slices.Clip(t.finishes)
	for _, f := range slices.SortedFunc(maps.Keys(w.finishing), finish.compare) {
		for later := range t.frame.Func.All() {
			finishing := slices.ContainsFunc(later.Edges(), func(e *program.Edge) bool {
				write, _ := program.Role[catalog.Write](e)
				return w.finishing[f][e.Func] || f == finish{write.Resource, write.Action}
			})
			if finishing && t.call.Precedes(later) && uses(later, t.call) {
				finishes = append(finishes, finishAt{f, flow.Location{Instr: later, Frame: t.frame}})
				break
			}
		}
	}
	return finishes
}
