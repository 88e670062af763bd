// Package callgraph finds what each call of a program may run.
//
// It is a variable type analysis. Functions, concrete types and channel sends
// are labels that flow along assignments until nothing changes, and a dynamic
// call gets an edge for each label that reaches it. All instances of a field are
// one node, and a container is one node with its elements. So the graph ignores
// calling context and errs towards too many edges, which package value narrows
// where the wiring on a path is visible. Each label crosses each assignment at
// most once.
//
// Routers and injection containers call the user's code by reflection or from
// tables of their own. For each of their registrations the graph gets a
// synthetic function that makes those calls in plain code, so that no later
// stage needs to know of them.
package callgraph

import "github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"

// Build adds the edges of every call to p.
func Build(p *ir.Program) {
	w := &builder{
		Program: p,
		types:   newTypeIndex(p),
		nodes:   map[nodeKey]*node{},
		labels:  map[label]*label{},
		edges:   map[ir.Edge]bool{},
	}
	w.scanNew()
	addContainers(w)
	w.scanNew()
	w.guessAll(w.guessConverted, w.guessLookalike, w.guessFitting) // so that routers are followed through them
	routes := addRoutes(w)
	w.scanNew()
	routes.connect()
	w.guessAll(w.guessConverted, w.guessLookalike, w.guessFitting, w.giveUp)
	w.markHandlers()
	routes.nameHandlers()
	w.findEscapes()
}

// guessAll makes each guess, weaker than the one before, for the calls that the
// flows, and those that earlier guesses opened, have left with no target.
func (w *builder) guessAll(guesses ...func(ir.Instr)) {
	for _, guess := range guesses {
		for i := 0; i < len(w.dynamic); i++ { //nolint:intrange // the list grows
			if call := w.dynamic[i]; len(call.Edges()) == 0 {
				guess(call)
				w.scanNew()
			}
		}
	}
}

// scanNew takes in the functions that were added since it was last called, and
// lets the labels settle.
func (w *builder) scanNew() {
	for w.settle(); w.scanned < len(w.Funcs); w.settle() {
		for ; w.scanned < len(w.Funcs); w.scanned++ {
			w.scan(w.Funcs[w.scanned])
		}
	}
}
