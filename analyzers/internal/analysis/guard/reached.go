package guard

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A Reached is an action somewhere behind a call, whatever comes of it.
type Reached struct {
	value.Location
	*Action
}

// Read reports whether the code looks at more of the action's outcome than its error.
func (a Reached) Read() bool {
	all := a.Instr.Results()
	used := func(v ir.Instr) bool { return v.Class != digest.Error && len(v.Users()) > 0 }
	return len(all) == 1 || slices.ContainsFunc(all, used)
}

func (a Reached) alike(b Reached) bool {
	return a.Effect == b.Effect && a.Kind == b.Kind && a.Statement.Kind == b.Statement.Kind && a.Store == b.Store
}

// touches reports whether e uses storage, or guards within the process.
func touches(e *ir.Edge) bool {
	return mayAct(e) || ir.Is[catalog.Lookup](e) || ir.Is[catalog.Save](e) || ir.Is[catalog.Local](e) ||
		ir.Is[catalog.Expire](e)
}

// Actions returns one action of each sort, on each table or store, that a call in f may lead to.
func (s *Simulator) Actions(f *value.Frame, call ir.Instr) []Reached {
	if !slices.ContainsFunc(call.Edges(), s.leadsToStorage) {
		return nil
	}
	return s.reached.Get(s.values, f, call.Ref, func(f *value.Frame) (found []Reached) {
		s.collect(f, call, &found)
		return found
	})
}

// everyCall stands for all the calls of a function.
const everyCall digest.Ref = -1

func (s *Simulator) leadsToStorage(e *ir.Edge) bool {
	return e.Kind != ir.Handoff && s.touching.Edge(e)
}

func (s *Simulator) collect(f *value.Frame, call ir.Instr, found *[]Reached) {
	add := func(seen Reached) {
		if seen.Effect != NoEffect && !slices.ContainsFunc(*found, seen.alike) {
			*found = append(*found, seen)
		}
	}
	if !slices.ContainsFunc(call.Edges(), s.leadsToStorage) {
		return
	}
	for _, e := range s.values.Targets(f, call, s.leadsToStorage).Edges {
		if e.Func == nil {
			for _, a := range s.actions(f, e) {
				add(Reached{value.Location{Instr: call}, a})
			}
			continue
		}
		below := s.reached.Get(s.values, f.Enter(e), everyCall, func(f *value.Frame) (all []Reached) {
			for in := range f.Func.All() {
				s.collect(f, in, &all)
			}
			return all
		})
		s.values.Solver.Spend(len(below))
		for _, seen := range below {
			seen.Location = seen.Above(e)
			add(seen)
		}
	}
}
