package flow

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
)

// A channel's worker is reached twice: by the handoffs of those who send to it, and
// from whatever starts it.
//
//	go func() { for m := range work { dispatch(m) } }()
//
// The second path pays for nothing of its own. It is kept only to stand for the senders
// that are in no scope, whose handoffs are not followed.

// withoutIdleStarts drops the paths from a worker's start whose senders all have paths.
func (w *Walker) withoutIdleStarts(paths []*Path) []*Path {
	type feed struct {
		receive ir.Instr
		write   *ir.Edge
	}
	fed := map[feed]bool{}
	for _, p := range paths {
		if p.handed.Valid() && !w.unscoped[p.handed] {
			fed[feed{p.handed, p.Write}] = true
		}
	}
	return slices.DeleteFunc(paths, func(p *Path) bool { return fed[feed{p.awaits, p.Write}] })
}
