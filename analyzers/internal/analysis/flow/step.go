package flow

import (
	"cmp"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/guard"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/reach"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/scope"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A site is what a node's function puts around one call.
type site struct {
	scope.Surroundings
	guard.Precautions
	finishes []Finish
}

type siteKey struct {
	node *reach.Node
	call digest.Ref
}

// A passage is the ways to one arc, and what lies between it and its target.
type passage struct {
	scope.Passage
	arrivals []guard.Arrival
}

type arcKey struct {
	arc   *reach.Arc
	entry *guard.Entry
}

// visit takes a path through its node's function.
func (w *Walker) visit(p Path) {
	n := p.Node
	entered, ok := w.entered[n]
	if !ok {
		entered = w.scopes.Entered(n.Frame)
		w.entered[n] = entered
	}
	for _, s := range entered {
		p = p.within(s)
	}
	for _, p := range w.requests(p) {
		w.leave(p)
	}
}

// leave takes a path along each arc of its node.
func (w *Walker) leave(p Path) {
	n := p.Node
	for _, arc := range n.Arcs {
		if arc.To != nil && (!arc.To.Live || w.panics(arc)) || arc.To == nil && arc.Edge.Func != nil {
			continue
		}
		through := w.passage(arc, p.entry)
		if len(through.arrivals) == 0 || through.Barred {
			continue
		}
		site := w.site(n, arc.Edge.Site)
		at := w.taking(p.around(arc, site), site.Precautions)
		for _, arrival := range through.arrivals {
			w.take(at, arc, through.Passage, arrival)
		}
	}
}

func (w *Walker) site(n *reach.Node, call ir.Instr) *site {
	key := siteKey{n, call.Ref}
	if w.sites[key] == nil {
		at := &site{Surroundings: w.scopes.Around(n.Frame, call)}
		if w.Heeds == nil {
			at.Precautions, at.finishes = w.guards.Precautions(n.Frame, call), w.finishesAfter(n.Frame, call)
		}
		w.sites[key] = at
	}
	return w.sites[key]
}

func (w *Walker) passage(arc *reach.Arc, entry *guard.Entry) *passage {
	key := arcKey{arc, entry}
	if w.arcs[key] == nil {
		f, e := arc.From.Frame, arc.Edge
		through := &passage{arrivals: []guard.Arrival{{}}}
		if w.Heeds == nil || w.Heeds(f.Func) {
			through.arrivals = w.guards.Arrivals(f, entry, e)
		}
		if e.Func == nil {
			w.inspect(f, e)
		} else {
			through.Passage = w.scopes.Through(f, e)
		}
		w.arcs[key] = through
	}
	return w.arcs[key]
}

// around adds what surrounds an arc's call within its own function.
func (p Path) around(arc *reach.Arc, at *site) Path {
	p.Call, p.last = arc.Edge.Site, &Hop{arc, p.Frame, at.Notes, p.last}
	if at.Unserved {
		p = p.restarted()
	}
	if at.Awaits.Valid() && len(p.Scopes) == 0 {
		p.awaits = at.Awaits
	}
	for _, s := range at.Scopes {
		p = p.within(s)
	}
	if at.Batch != nil {
		p.Batch = Region{p.Frame, scope.Region{Loop: at.Batch}}
	}
	if at.Drain != scope.NoDrain {
		p = p.draining(at.Drain)
	}
	for _, f := range at.finishes {
		f.Frame = p.Frame
		p.Finishes = append(slices.Clip(p.Finishes), f)
	}
	return p
}

// take follows an arc in one of the ways that lead to it.
func (w *Walker) take(p Path, arc *reach.Arc, through scope.Passage, arrival guard.Arrival) {
	if len(arrival.History) > 0 {
		p.History = p.History.Then(arrival.History.In(p.Frame)...)
		p = p.withTransactions()
	}
	p.Doubt = cmp.Or(p.Doubt, arrival.Doubt)
	e := arc.Edge
	if e.Func == nil {
		if p.Write, p.entry = e, nil; !p.strayed() && w.isNew(&p) {
			w.paths = append(w.paths, &p)
		}
		return
	}

	caller := p.Frame
	p.Frame, p.Node, p.entry, p.Call = caller.Enter(e), arc.To, arrival.Entry, ir.Instr{}
	switch {
	case through.Detached:
		p = p.restarted()
	case through.Outlives:
		p = p.only()
	case e.Kind == ir.Handoff:
		if p = p.handedOff(e.Via); len(p.Scopes) == 0 {
			w.unscoped[e.Via] = true
			return
		}
		p.handed = e.Via
	}
	p.Trigger = p.Trigger.called(p)
	if through.Locked {
		p.History = p.History.Then(guard.History{guard.Locking(e.Runner)}.In(caller)...)
	}
	for _, s := range through.Scopes {
		if s.Kind == payment.Transaction {
			p.History = p.History.Then(guard.History{guard.Opening(e.Site)}.In(caller)...)
		}
		p = p.within(s)
	}
	if w.isNew(&p) {
		w.todo = append(w.todo, &p)
	}
}

// taking adds the precautions of one function.
func (w *Walker) taking(p Path, more guard.Precautions) Path {
	check := func(read guard.Check, write guard.Reached) {
		// Where no money moves, no verdict rests on a check.
		if write.Frame = p.Frame; read.Store != write.Store || !w.moving.Edge(p.last.Arc.Edge) {
			return
		}
		if found, known := w.finds(&p, read, write); found {
			p.Checks = append(slices.Clip(p.Checks), Check{read, write})
		} else if !known && p.Doubt == nil {
			why := "too many reads lie on the way to tell whether this one of " + read.Store + " is a prior check"
			p.Doubt = &guard.Doubt{Instr: read.Anchor(), Why: why}
		}
	}
	p.reads, p.Writes = slices.Clip(p.reads), slices.Clip(p.Writes) // so that each is copied at most once
	for _, c := range more.Checks {
		same := func(old guard.Check) bool { return old.Instr == c.Instr && old.Anchor() == c.Anchor() }
		if c.Frame = p.Frame; strings.HasPrefix(c.Store, guard.StripeStore("")) {
			p.Checks = append(slices.Clip(p.Checks), Check{Check: c})
		} else if w.moving.Edge(p.last.Arc.Edge) && !slices.ContainsFunc(p.reads, same) {
			p.reads = append(p.reads, c)
		}
		if c.Creates.Action != nil {
			check(c, c.Creates)
		}
	}
	for _, write := range more.Writes {
		write.Frame = p.Frame
		if !slices.ContainsFunc(p.Writes, func(old guard.Reached) bool { return old.Instr == write.Instr }) {
			p.Writes = append(p.Writes, write)
		}
		for _, read := range p.reads {
			check(read, write)
		}
	}
	for _, limit := range more.Limits {
		limit.Frame = p.Frame
		p.Limits = append(slices.Clip(p.Limits), limit)
	}
	return p
}
