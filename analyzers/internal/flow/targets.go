package flow

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/digest"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
)

// Targets returns the edges of site that the wiring in f's context leaves open.
// Where the wiring cannot be seen, they all stay.
func (t *Tracer) Targets(f *Frame, site program.Instr) []*program.Edge {
	edges := site.Edges()
	if len(edges) == 1 && edges[0].Kind == program.Direct {
		return edges
	}
	type choice struct {
		via    program.Instr
		method bool
	}
	wired := map[choice]map[digest.Symbol]bool{}
	return slices.DeleteFunc(slices.Clone(edges), func(e *program.Edge) bool {
		if !e.Via.Valid() || e.Kind == program.Handoff || t.Unexplained[e.Func] {
			return false
		}
		c, target := choice{e.Via, e.On != ""}, e.Symbol
		if c.method {
			target = e.On
		}
		held, ok := wired[c]
		if !ok {
			held = t.held(f, c.via, site, c.method)
			wired[c] = held
		}
		return len(held) > 0 && !held[target]
	})
}

// held returns the functions or concrete types that v is, or none if that is
// not fully known.
func (t *Tracer) held(f *Frame, v, at program.Instr, concrete bool) map[digest.Symbol]bool {
	var mode Mode
	if concrete {
		mode = Types
	}
	held := map[digest.Symbol]bool{}
	for _, o := range t.Trace(f, v, nil, at, mode) {
		switch o.Kind {
		case Function, Concrete:
			held[o.Instr.Symbol()] = true
		case Unknown, Made:
			return nil
		}
	}
	return held
}
