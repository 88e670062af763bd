package flow

import (
	"encoding/binary"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/guard"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// MaxLookupSteps is how many steps may go into holding reads against the writes of
// other functions. In a tangle of services the pairs grow with the ways between them.
// Beyond it, whether such a pair is a prior check is unknown.
const MaxLookupSteps = 1_500_000

// A lookup is a read and a write, with the arcs from one to the other.
type lookup struct {
	read, write *guard.Action
	anchors     [2]*digest.Instr
	arcs        string
}

// finds reports whether a later run of a read finds a write of p's last function, and
// whether that is known. The paths that take the same arcs between the two share the answer.
func (w *Walker) finds(p *Path, read guard.Check, write guard.Reached) (found, known bool) {
	var arcs []byte
	for h := p.last; h != nil && h.Frame.Depth >= read.Frame.Depth; h = h.before {
		arcs = binary.AppendUvarint(binary.AppendUvarint(arcs, uint64(h.Arc.From.Number)), uint64(h.Arc.Number))
	}
	key := lookup{read.Action, write.Action, [2]*digest.Instr{read.Anchor().Instr, write.Anchor().Instr}, string(arcs)}
	apart := read.Frame != write.Frame
	if found, known = w.lookups[key]; known || apart && w.lookupSteps > MaxLookupSteps {
		return found, known
	}
	before := w.graph.Spent()
	w.lookups[key] = w.guards.Finds(read, write, p.Steps(read.Frame))
	if apart {
		w.lookupSteps += w.graph.Spent() - before
	}
	return w.lookups[key], true
}
