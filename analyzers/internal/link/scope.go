package link

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/guard"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A region is part of a frame, with all that it calls: a loop, what follows an
// instruction, or else the whole.
type region struct {
	frame *flow.Frame
	loop  *program.Loop
	from  program.Instr
}

// contains reports whether l, which is on the same trip, lies in the region.
func (r region) contains(l flow.Location) bool {
	if l.Frame != r.frame {
		return !l.Frame.Detached() && l.Frame.Depth > r.frame.Depth
	}
	switch anchor := l.Anchor(); {
	case r.loop != nil:
		return r.loop.Contains(anchor)
	case r.from.Valid():
		return anchor == r.from || after(r.from, anchor)
	}
	return true
}

// after reports whether in runs only once first has. A case of a select has run
// only if it was chosen.
func after(first, in program.Instr) bool {
	if !first.Has(digest.Chosen) {
		return first.Dominates(in)
	}
	for branch := range in.Func.Controls(in.Block()) {
		if branch.Holds && branch.Test.Op == digest.Select && branch.Test.Arg(0) == first {
			return true
		}
	}
	return false
}

// A scope is a region that can run again for the same payment.
type scope struct {
	region
	kind   payment.ScopeKind
	opener program.Instr
	note   string

	runner    *program.Edge // the library call that opens it, if one does
	began     program.Instr // of a transaction: its event's instruction
	recursive bool
	rearmed   bool

	at      program.Instr // the line to change, once a call has been taken
	settled bool          // at is final
}

func (t trip) inside(kind payment.ScopeKind) bool {
	return slices.ContainsFunc(t.scopes, func(s scope) bool { return s.kind == kind })
}

func (t trip) within(s scope) trip {
	if !slices.ContainsFunc(t.scopes, func(old scope) bool {
		// A message is handed from layer to layer, and is one delivery all the way.
		return old.kind == s.kind && (s.kind == payment.Consumer || old.opener == s.opener && old.at == t.call)
	}) {
		t.scopes = append(slices.Clip(t.scopes), s)
	}
	return t
}

func (t trip) only(kinds ...payment.ScopeKind) trip {
	t.scopes = slices.DeleteFunc(slices.Clone(t.scopes), func(s scope) bool { return !slices.Contains(kinds, s.kind) })
	t.history = slices.DeleteFunc(slices.Clone(t.history), func(e guard.Event) bool { return e.Kind != guard.Won || e.Action.NeedsTx() })
	for i := range t.history {
		t.history[i].Tx = program.Instr{}
	}
	t.finishes, t.batch = nil, region{}
	return t
}

// handedOff keeps what goes with a value over a channel: its trigger and its
// guards, but not the sender's retries and transactions.
// A signal carries no message, and can only pass on a tick.
func (t trip) handedOff(receive program.Instr) trip {
	if receive.Has(digest.Signal) {
		return t.only(payment.Schedule)
	}
	return t.only(payment.Consumer, payment.Schedule)
}

// withTransactions makes the transaction scopes those that are open in t's history.
func (t trip) withTransactions() trip {
	t.scopes = slices.DeleteFunc(slices.Clone(t.scopes), func(s scope) bool {
		return s.kind == payment.Transaction && !slices.ContainsFunc(t.history, func(e guard.Event) bool { return e.Open() && e.Instr == s.began })
	})
	for _, e := range t.history {
		if e.Open() && !slices.ContainsFunc(t.scopes, func(s scope) bool { return s.began == e.Instr }) {
			t.scopes = append(t.scopes, scope{
				region: region{frame: e.Frame, from: e.Anchor()},
				kind:   payment.Transaction,
				opener: e.Anchor(),
				began:  e.Instr,
				note:   funcName(e.Frame.Func) + " begins a transaction",
			})
		}
	}
	return t
}

// entered adds the scopes that a function's own signature or directive shows.
func (w *walker) entered(t trip) trip {
	fn := t.frame.Func
	whole := scope{region: region{frame: t.frame}, opener: fn.Instr(0)}
	symbols := []digest.Symbol{fn.Symbol}
	if t.frame.Edge != nil {
		symbols = append(symbols, t.frame.Edge.Site.Symbol())
	}
	for _, symbol := range symbols {
		if role, ok := catalog.Find[catalog.Callback](w.Program.Catalog, symbol); ok && w.Program.Catalog.IsDeclared(symbol) && t.frame.Edge.IsDirect() {
			whole.kind, whole.note = role.Scope, funcName(fn)+" is declared a "+role.Scope.String()
			t = t.within(whole)
			break
		}
	}
	if fn.Synthetic {
		return t
	}
	if opener, noun, ok := w.handlesMessage(t); ok {
		whole.kind, whole.opener, whole.note = payment.Consumer, opener, funcName(fn)+" consumes "+noun
		t = t.within(whole)
	}
	for param := range fn.Each(digest.Param) {
		if began, ok := w.foreignTransaction(t, param); ok {
			whole.kind, whole.opener, whole.began = payment.Transaction, param, began
			whole.note = funcName(fn) + " is given an open transaction"
			t.history = t.history.Then(guard.History{guard.Opening(began)}.In(t.frame)...)
			t = t.within(whole)
		}
	}
	return t
}

// foreignTransaction reports whether a parameter is a transaction that was begun
// out of sight, and where it comes into sight.
func (w *walker) foreignTransaction(t trip, param program.Instr) (program.Instr, bool) {
	role, _ := catalog.Find[catalog.Handle](w.Program.Catalog, param.Type())
	commits := slices.ContainsFunc(param.Users(), func(user program.Instr) bool {
		end, _ := program.Role[catalog.End](user.Library())
		return end.Commit && user.Arg(0) == param
	})
	// A session that its own function turns into a transaction was none on entry.
	commits = commits && !slices.ContainsFunc(param.Users(), func(user program.Instr) bool { return program.Is[catalog.Begin](user.Library()) })
	if role.Kind != catalog.Transaction && !commits || slices.ContainsFunc(t.history, func(e guard.Event) bool { return e.Kind == guard.Began }) {
		return program.Instr{}, false
	}
	for _, o := range w.Trace(t.frame, param, nil, param, 0) {
		if o.Kind == flow.Unknown && !program.Is[catalog.Begin](o.Instr.Library()) {
			return o.Instr, true
		}
	}
	return program.Instr{}, false
}
