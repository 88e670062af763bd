package guard

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A Sighting is an action somewhere behind a call, whatever comes of it.
type Sighting struct {
	flow.Location
	*Action
}

// Read reports whether the code looks at more of the action's outcome than its error.
func (a Sighting) Read() bool {
	all := a.Instr.Results()
	return len(all) == 1 || len(all) > 1 && len(all[0].Users()) > 0
}

// Sightings returns one action of each sort that a call in f may lead to.
func (s *Simulator) Sightings(f *flow.Frame, call program.Instr) []Sighting {
	var found []Sighting
	add := func(seen Sighting) {
		if seen.Effect != NoEffect && !slices.ContainsFunc(found, seen.alike) {
			found = append(found, seen)
		}
	}
	if call.Op == digest.Element && call.Arg(0).Class == digest.Map && s.remembers(call.Holder()) {
		add(Sighting{flow.Location{Instr: call}, &Action{Effect: InMemory}})
	}
	for _, e := range s.Targets(f, call) {
		switch {
		case e.Kind == program.Handoff:
		case e.Func == nil:
			add(Sighting{flow.Location{Instr: call}, s.Action(f, e)})
		default:
			for _, seen := range s.within(f.Enter(e)) {
				seen.Location = seen.Above(e)
				add(seen)
			}
		}
	}
	return found
}

// remembers reports whether the program adds entries to a field or variable.
func (s *Simulator) remembers(holder program.Instr) bool {
	return holder.Valid() && s.Program.Owns(holder.Symbol()) &&
		slices.ContainsFunc(s.Program.Stores(holder.Symbol()), func(store program.Instr) bool { return store.Arg(0).Op == digest.Element })
}

func (a Sighting) alike(b Sighting) bool {
	return a.Effect == b.Effect && a.Kind == b.Kind && a.Statement.Kind == b.Statement.Kind
}

func (s *Simulator) within(f *flow.Frame) []Sighting {
	return s.sightings.Do(s.Tracer, f, struct{}{}, nil, func() []Sighting {
		var found []Sighting
		for in := range f.Func.All() {
			for _, seen := range s.Sightings(f, in) {
				if !slices.ContainsFunc(found, seen.alike) {
					found = append(found, seen)
				}
			}
		}
		return found
	})
}
