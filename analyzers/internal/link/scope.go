package link

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/digest"
	"github.com/chargeonce/chargeonce/analyzers/internal/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/guard"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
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
func (t trip) handedOff() trip { return t.only(payment.Consumer, payment.Schedule) }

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

// calledBack adds what the library that runs t's frame puts around it.
func (w *walker) calledBack(t trip, e *program.Edge) trip {
	role, _ := program.Role[catalog.Callback](e.Runner)
	caller := t.frame.Parent
	switch {
	case role.Detached:
		t = trip{frame: t.frame}
	case role.Scope == payment.Schedule && !role.Rearmed:
		t = t.only() // it outlives the code that registers it
	}
	acquire, _ := program.Role[catalog.Acquire](e.Runner)
	if role.Locked || acquire.Kind == payment.Lock ||
		w.configured(caller, e.Runner, role.LockedBy) && !w.configured(caller, e.Runner, role.UnlockedBy) {
		t.history = t.history.Then(guard.History{guard.Locking(e.Runner)}.In(caller)...)
	}
	if role.Scope == 0 || role.Needs != "" && !w.configured(caller, e.Runner, role.Needs) || role.Rearmed && !rearms(e) {
		return t
	}

	s := scope{region: region{frame: t.frame}, kind: role.Scope, opener: e.Site, runner: e.Runner, rearmed: role.Rearmed}
	who := libraryName(e.Runner.Symbol) + " runs " + funcName(e.Func)
	if role.Reruns {
		retry := s
		retry.kind, retry.note = payment.Retry, who+" again after a conflict"
		t = t.within(retry)
	}
	switch s.kind {
	case payment.Retry:
		s.note = who + " again when it fails"
	case payment.Consumer:
		s.note = who + " at least once for each message or job"
	case payment.Schedule:
		s.note = who + " on a schedule"
	case payment.Transaction:
		s.note, s.began = who+" in a transaction", e.Site
		t.history = t.history.Then(guard.History{guard.Opening(e.Site)}.In(caller)...)
	}
	return t.within(s)
}

// configured reports whether the named option reaches a library call.
func (w *walker) configured(f *flow.Frame, call *program.Edge, option string) bool {
	return option != "" && slices.ContainsFunc(call.Inputs(), func(input program.Instr) bool {
		return slices.ContainsFunc(w.Trace(f, input, nil, call.Site, flow.Deep), func(o flow.Origin) bool {
			role, _ := program.Role[catalog.Option](o.Instr.Library())
			return role.Name == option
		})
	})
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
	if role.Kind != catalog.Transaction || slices.ContainsFunc(t.history, func(e guard.Event) bool { return e.Kind == guard.Began }) {
		return program.Instr{}, false
	}
	for _, o := range w.Trace(t.frame, param, nil, param, 0) {
		if o.Kind == flow.Unknown && !program.Is[catalog.Begin](o.Instr.Library()) {
			return o.Instr, true
		}
	}
	return program.Instr{}, false
}

// maxPlumbing is how many calls a helper may make before it runs what it was handed.
const maxPlumbing = 5

// placeScopes decides the line to change for each scope, as t takes e. It is
// the call in the scope's own function, unless that function is plumbing that
// runs what it was handed: then it is where that is handed in.
func (w *walker) placeScopes(t trip, e *program.Edge) trip {
	fn := t.frame.Func
	if fn.Synthetic {
		return t
	}
	for i := range t.scopes { // withTransactions has made the slice t's own
		s := &t.scopes[i]
		if s.settled {
			continue
		}
		if !s.at.Valid() {
			s.at = t.call
		}
		own := s.at.Func
		if t.call.Op == digest.Apply && e.Func != nil && (fn == own || e.Symbol.Package() != own.Symbol.Package()) {
			if handed, ok := w.handedIn(t, e, s.region); ok {
				s.at, s.settled = handed, true
				continue
			}
		}
		s.settled = e.Func == nil || e.On != "" || e.Symbol.Package() != own.Symbol.Package() || t.frame.Depth-s.frame.Depth >= maxPlumbing
	}
	return t
}

// handedIn returns the call that passes e's target into a region from outside.
func (w *walker) handedIn(t trip, e *program.Edge, r region) (program.Instr, bool) {
	for _, o := range w.Trace(t.frame, e.Via, nil, t.call, 0) {
		if o.Kind != flow.Function || o.Instr.Symbol() != e.Symbol || o.Frame.Depth >= r.frame.Depth && !o.Frame.Detached() && o.Below == nil {
			continue
		}
		for _, step := range o.Trail.Steps() {
			if step.Kind == flow.Entered || step.Kind == flow.Kept {
				return step.Instr, step.Kind == flow.Entered && isPlain(step)
			}
		}
	}
	return program.Instr{}, false
}

// isPlain reports whether a value enters a function as an ordinary argument.
func isPlain(step flow.Step) bool {
	return step.Param >= 0 && (step.Param > 0 || !step.Edge.Func.Method)
}

func (j *judge) describeScopes() {
	for i, s := range j.scopes {
		if !s.at.Valid() {
			s.at = j.call
		}
		out := &j.path.Scopes[i]
		out.Site = payment.Site{Position: s.opener.Position(), ID: s.kind.String() + " " + j.site(s.at).ID}
		out.Kind, out.Note, out.At = s.kind, s.note, s.at.Position()
		out.Route = j.route(&s)
		out.Inspects = s.kind == payment.Retry && j.inspects(s)
	}
}
