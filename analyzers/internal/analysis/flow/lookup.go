package flow

import (
	"encoding/binary"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/guard"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A lookup is a read and a write, with the arcs from one to the other.
type lookup struct {
	read, write *guard.Action
	anchors     [2]*digest.Instr
	arcs        string
}

// finds reports whether a later run of a read finds a write of p's last function, and
// whether that is known. Most pairs are no check, and the paths that take the same arcs between
// the two share that answer.
func (w *Walker) finds(p *Path, read guard.Check, write guard.Reached) (found, known bool) {
	var arcs []byte
	for h := p.last; h != nil && h.Frame.Depth >= read.Frame.Depth; h = h.before {
		arcs = binary.AppendUvarint(binary.AppendUvarint(arcs, uint64(h.Arc.From.Number)), uint64(h.Arc.Number))
	}
	key := lookup{read.Action, write.Action, [2]*digest.Instr{read.Anchor().Instr, write.Anchor().Instr}, string(arcs)}
	if w.lookups[key] {
		return false, true
	}
	// The pairs within one function are few. In a tangle of services, the others grow with the ways between them.
	apart, solver := read.Frame != write.Frame, w.graph.Solver()
	if apart && w.lookupSteps >= solver.Budget().Lookups {
		return false, false
	}
	before := solver.Spent()
	record := w.guards.Finds(read, write, p.Steps(read.Frame))
	w.lookups[key] = record == nil
	found = record != nil && !w.guards.TakenBack(record, p.Steps(p.Trigger.Frame))
	if apart {
		w.lookupSteps += solver.Spent() - before
	}
	return found, true
}
