package flow

import (
	"cmp"
	"maps"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
)

// A finish is a write that makes an earlier creation move money, such as the
// confirmation of a PaymentIntent.
type finish struct{ resource, action string }

// A Finish is one that follows a path's call, and is given what that call yields.
type Finish struct {
	Resource, Action string
	value.Location
}

// finishingFuncs returns, for each finish that the program has, the functions
// that lead to it.
func finishingFuncs(p *ir.Program) map[finish]map[*ir.Func]bool {
	writes := p.External(ir.Is[catalog.Write])
	calls := map[finish][]*ir.Edge{}
	for _, e := range writes {
		write, _ := ir.Role[catalog.Write](e)
		key := finish{write.Resource, write.Action}
		calls[key] = append(calls[key], e)
	}
	funcs := map[finish]map[*ir.Func]bool{}
	for _, e := range writes {
		write, _ := ir.Role[catalog.Write](e)
		for _, action := range write.OrThen {
			if f := (finish{write.Resource, action}); funcs[f] == nil && calls[f] != nil {
				funcs[f] = ir.Reaching(calls[f])
			}
		}
	}
	return funcs
}

// finishesAfter returns the finishes that a call's function applies to what it yields.
func (w *Walker) finishesAfter(frame *value.Frame, call ir.Instr) []Finish {
	found := w.rawFinishesAfter(frame, call)
	byName := func(a, b finish) int {
		return cmp.Or(cmp.Compare(a.resource, b.resource), cmp.Compare(a.action, b.action))
	}
	for _, f := range slices.SortedFunc(maps.Keys(w.finishing), byName) {
		leads := func(e *ir.Edge) bool {
			write, _ := ir.Role[catalog.Write](e)
			return w.finishing[f][e.Func] || f == finish{write.Resource, write.Action}
		}
		for later := range call.Func.All() {
			if slices.ContainsFunc(later.Edges(), leads) && call.Precedes(later) && later.Uses(call) {
				found = append(found, Finish{f.resource, f.action, value.Location{Instr: later}})
				break
			}
		}
	}
	return found
}

// rawFinishesAfter is finishesAfter for the writes that are known only by their paths.
func (w *Walker) rawFinishesAfter(f *value.Frame, call ir.Instr) (found []Finish) {
	for later := range call.Func.All() {
		if later == call || !w.guards.SendsRaw(later) || !call.Precedes(later) || !later.Uses(call) {
			continue
		}
		for _, write := range w.guards.RawWrites(f, later) {
			if !write.Moves {
				found = append(found, Finish{write.Resource, write.Action, value.Location{Instr: later}})
			}
		}
	}
	return found
}
