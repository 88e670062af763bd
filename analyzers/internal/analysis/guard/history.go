package guard

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// An Event is something that happened to a guard or a transaction.
type Event struct {
	Kind EventKind
	value.Location
	Action *Action
	Worth  Worth // of a guard that was won, once it is part of an Arrival

	// Tx is the Began event's instruction, while a guard that was won in that
	// transaction, or a savepoint within it, still depends on it.
	Tx ir.Instr
	// Unconfirmed marks a plain insert that is not known to have a unique index, and whose
	// violation no code has yet told from other errors.
	Unconfirmed bool
	settled     bool // its transaction is over
	crowded     bool // a summary has left out earlier claims like it
}

// An EventKind says what happened.
type EventKind uint8

// The kinds of event.
const (
	Won EventKind = iota
	Released
	Began
	Committed
	RolledBack
)

func (e *Event) alike(other *Event) bool {
	if e.Kind != other.Kind || e.Tx != other.Tx || e.Unconfirmed != other.Unconfirmed {
		return false
	}
	a, b := e.Action, other.Action
	switch e.Kind {
	case Won:
		return a.Kind == b.Kind && e.Worth.Grade == other.Worth.Grade &&
			(a.Kind == payment.Claim || a.family == b.family && a.Pooled() == b.Pooled())
	case Released:
		return a.family == b.family && slices.Equal(a.Statement.Writes, b.Statement.Writes)
	case Began:
		return e.Instr == other.Instr && e.settled == other.settled
	}
	return true
}

// family is the same for an event and the one that undoes it.
func (e *Event) family() string {
	if e.Kind >= Began {
		return ""
	}
	return e.Action.family
}

// Open reports whether e began a transaction that has not ended.
func (e *Event) Open() bool { return e.Kind == Began && !e.settled }

// A History is the events that still matter on one way through the code, in
// order: guards that are held, transactions, and any release or end that has yet
// to meet what it undoes in a caller's history.
type History []Event

// Then returns h followed by the events.
func (h History) Then(events ...Event) History {
	for _, e := range events {
		h = h.then(e)
	}
	return h
}

func (h History) then(e Event) History {
	h = slices.Clone(h)
	switch e.Kind {
	case Won, Began:
		if i := h.transaction(e.Action); i >= 0 && h[i].Open() && h[i].Instr != e.Instr && !e.settled && !e.Tx.Valid() {
			e.Tx = h[i].Instr
		}
	case Released:
		for i, held := range slices.Backward(h) {
			if held.Kind == Won && e.Action.releases(held.Action) {
				return slices.Delete(h, i, i+1)
			}
		}
	case Committed, RolledBack:
		if i := h.transaction(e.Action); i >= 0 {
			return h.end(i, e.Kind == Committed)
		}
	}
	// A later pass of a loop adds nothing.
	h = slices.DeleteFunc(h, func(old Event) bool {
		return old.Instr == e.Instr && old.Anchor() == e.Anchor() && old.Frame == e.Frame
	})
	if e.Unconfirmed && h.count(&e) == maxUnconfirmed {
		oldest := slices.IndexFunc(h, func(old Event) bool { return old.alike(&e) })
		h = slices.Delete(h, oldest, oldest+1)
	}
	return append(h, e)
}

// maxUnconfirmed is how many plain inserts a history keeps: the latest. A caller
// may yet confirm one as a claim, but is told of only maxAlike.
const maxUnconfirmed = 2 * maxAlike

// transaction returns the index of the Began that an action runs in, or -1.
func (h History) transaction(a *Action) int {
	for i, e := range slices.Backward(h) {
		if e.Kind == Began && slices.Contains(a.handle.sources, e.Instr) ||
			e.Open() && (a.handle.someTx || a.handle.sameConnection(e.Action.handle)) {
			return i
		}
	}
	return -1
}

// end keeps the Began, so that a deferred rollback after a commit finds it and
// does not end a caller's transaction.
func (h History) end(began int, commit bool) History {
	if h[began].settled {
		return h
	}
	h[began].settled = true
	tx, outer, within := h[began].Instr, h[began].Tx, h[began].Action.handle
	h = slices.DeleteFunc(h, func(e Event) bool {
		return e.Tx == tx && e.Kind == Won &&
			(!commit && !e.Action.Statement.Session || e.Action.NeedsTx() && !outer.Valid())
	})
	for i := range h {
		if h[i].Tx == tx && h[i].Kind == Won {
			h[i].Tx, h[i].settled = outer, !within.begun && !within.someTx
			if !h[i].settled { // a savepoint leaves it to the transaction around it
				action := *h[i].Action
				action.handle, h[i].Action = within, &action
			}
		}
	}
	return h
}

// covers reports whether h is no safer than other, so that other needs no
// separate thought: it is in the same transactions, and other holds as many
// guards of each sort. Which guards they are is ignored, or every choice between
// two would double the states. fewerReleases says which way releases count.
func (h History) covers(other History, fewerReleases bool) bool {
	for i := range h {
		if e := &h[i]; (e.Kind != Released || fewerReleases) && h.exceeds(other, e) {
			return false
		}
	}
	for i := range other {
		if e := &other[i]; e.Kind != Won && (e.Kind != Released || !fewerReleases) && other.exceeds(h, e) {
			return false
		}
	}
	return true
}

// exceeds reports whether h has more events like one of its own than other has. Only
// guards that are won add up.
func (h History) exceeds(other History, own *Event) bool {
	n := other.count(own)
	return n == 0 || own.Kind == Won && h.count(own) > n
}

func (h History) count(sort *Event) (n int) {
	for i := range h {
		if h[i].alike(sort) {
			n++
		}
	}
	return n
}

// maxAlike is how many events of one sort a function hands to its caller: the latest.
// A claim among the others is lost, so the caller doubts its guards.
const maxAlike = 4

// summary returns what of h outlives the function that it happened in.
func (h History) summary() History {
	var kept History
	for i, e := range h {
		if (e.Kind != Began || e.Open()) && h[i:].count(&e) <= maxAlike {
			e.crowded = e.crowded || e.Kind == Won && e.Action.Kind == payment.Claim && h.count(&e) > maxAlike
			kept = append(kept, e)
		}
	}
	return kept
}

// above returns h as the caller that came by e sees it.
func (h History) above(e *ir.Edge) History {
	h = slices.Clone(h)
	for i := range h {
		h[i].Location = h[i].Above(e)
	}
	return h
}

// In returns h, which is relative to a function, placed in a frame of it.
func (h History) In(f *value.Frame) History {
	h = slices.Clone(h)
	for i := range h {
		h[i].Frame = f
	}
	return h
}
