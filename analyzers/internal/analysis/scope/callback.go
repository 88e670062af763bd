package scope

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A Passage is what happens between a call and its target.
type Passage struct {
	Scopes   []Scope // around all of the target
	Detached bool    // the target runs later, outside the caller's scopes and guards
	Outlives bool    // it runs later, but still under the caller's cluster-wide locks
	Locked   bool    // a library holds such a lock around it
	Barred   bool    // a table of steps has it run from another call
}

// Through returns what a library or a declaration puts around the target of e, in f.
func (x *Finder) Through(f *value.Frame, e *ir.Edge) Passage {
	if x.barred(f, e) {
		return Passage{Barred: true}
	}
	if e.Kind == ir.Direct && e.Site.Op == digest.Invoke {
		return Passage{Scopes: x.declared(e.Site.Symbol(), e.Func)}
	}
	if e.Kind != ir.Callback {
		return Passage{}
	}
	role, _ := ir.Role[catalog.Callback](e.Runner)
	p := Passage{
		Detached: role.Detached,
		Outlives: role.Scope == payment.Schedule && !role.Rearmed,
		Locked:   x.runsLocked(f, e.Runner, role),
	}
	if role.Scope == 0 || !x.opens(f, e, role) {
		return p
	}

	s := Scope{Kind: role.Scope, Opener: e.Site, Runner: e.Runner, Rearmed: role.Rearmed}
	who := ir.Spell(e.Runner.Symbol) + " runs " + e.Func.Name()
	if role.Reruns {
		retry := s
		retry.Kind, retry.Note = payment.Retry, who+" again after a conflict"
		p.Scopes = append(p.Scopes, retry)
	}
	switch name := x.firstText(f, e.Runner); s.Kind {
	case payment.Retry:
		s.Note = who + " again when it fails"
	case payment.Consumer:
		s.Note = who + " at least once for each message or job"
		if s.Address, s.Label = jobKind(e.Func); name != "" {
			s.Address, s.Label = name, "job "+name
		}
	case payment.Schedule:
		if s.Note = who + " on a schedule"; name != "" {
			s.Label = name + ", " + e.Func.Name()
		}
	case payment.Transaction:
		s.Note, s.Began = who+" in a transaction", e.Site
	}
	p.Scopes = append(p.Scopes, s)
	return p
}

// resent returns the retry that an HTTP client makes of its own request.
func (x *Finder) resent(f *value.Frame, call ir.Instr) (Scope, bool) {
	send := call.Library()
	role, ok := ir.Role[catalog.Send](send)
	if !ok || !role.Resends && x.values.Option(f, send, catalog.Resends) == value.Never {
		return Scope{}, false
	}
	note := "the client of " + ir.Spell(send.Symbol) + " sends a request again when it fails"
	return Scope{Region: Region{From: call}, Kind: payment.Retry, Opener: call, Note: note}, true
}

// opens reports whether the conditions of a callback's scope hold.
func (x *Finder) opens(f *value.Frame, e *ir.Edge, role catalog.Callback) bool {
	armed := !role.Rearmed || x.rearms(e)
	enabled := role.Needs == "" || x.values.Option(f, e.Runner, role.Needs) != value.Never
	asks := role.Asks == "" || x.asking(role.Asks)[e.Func]
	return armed && enabled && asks && !x.runsOnce(f, e)
}

// asking returns the functions that may ask a library for an option, themselves or
// through what they call.
func (x *Finder) asking(option string) map[*ir.Func]bool {
	if x.askers[option] == nil {
		x.askers[option] = ir.Reaching(x.values.Program.External(func(e *ir.Edge) bool {
			role, _ := ir.Role[catalog.Option](e)
			return role.Name == option
		}))
	}
	return x.askers[option]
}

// runsOnce reports whether a library is visibly told to run the target of a callback
// at most once: by the call itself or, if that only registers a worker, by all the
// calls that give it work.
func (x *Finder) runsOnce(f *value.Frame, e *ir.Edge) bool {
	role, _ := ir.Role[catalog.Callback](e.Runner)
	if role.Unless != "" || role.Scope != payment.Consumer {
		return x.values.Option(f, e.Runner, role.Unless) == value.Always
	}
	return x.worksOnce(e.Site, e.Func)
}

// worksOnce reports whether some code gives a worker work, and always with one attempt.
// runner is the call that registers it, or none.
func (x *Finder) worksOnce(runner ir.Instr, worker *ir.Func) (once bool) {
	for _, job := range x.values.Jobs {
		if job.Runs(runner, worker) {
			if once = job.Once; !once {
				return false
			}
		}
	}
	for _, start := range x.startsOf(worker) {
		role, _ := ir.Role[catalog.Callback](start)
		if once = x.values.Option(x.values.AnyCall(start.Site.Func), start, role.Unless) == value.Always; !once {
			return false
		}
	}
	return once
}

// startsOf returns the calls that have a library run a worker with a number of attempts:
// as a function, as a method value, or by what may be its name.
func (x *Finder) startsOf(worker *ir.Func) []*ir.Edge {
	runs := func(e *ir.Edge) bool {
		wraps := e.Func != nil && e.Func.Synthetic &&
			slices.ContainsFunc(worker.Callers, func(inner *ir.Edge) bool { return inner.Site.Func == e.Func })
		return e.Func == worker || wraps
	}
	p := x.values.Program
	starts := p.External(func(e *ir.Edge) bool {
		role, _ := ir.Role[catalog.Callback](e)
		return role.Unless != "" && role.Scope == payment.Consumer
	})
	return slices.DeleteFunc(starts, func(start *ir.Edge) bool {
		role, _ := ir.Role[catalog.Callback](start)
		if name := start.Operand(role.Func).Unboxed(); name.Class == digest.Text {
			related := p.Family(start.Site.Func.Symbol.Package()) == p.Family(worker.Symbol.Package())
			return !related || name.Op == digest.Const && name.Text() != worker.Symbol.Name()
		}
		return !slices.ContainsFunc(start.Site.Edges(), runs)
	})
}

// firstText returns the constant that a registration starts with: a topic, a kind
// of job or a cron line.
func (x *Finder) firstText(f *value.Frame, call *ir.Edge) string {
	if first := call.Operand(catalog.Arg(0)); first.Valid() && first.Class == digest.Text {
		texts := x.values.Texts(f, first, nil, call.Site)
		if len(texts) == 1 && texts[0].With("") == texts[0].With("?") {
			return texts[0].With("")
		}
	}
	return ""
}

// runsLocked reports whether a library holds a cluster-wide lock around its callback.
func (x *Finder) runsLocked(f *value.Frame, runner *ir.Edge, role catalog.Callback) bool {
	acquire, _ := ir.Role[catalog.Acquire](runner)
	switch {
	case role.Locked, acquire.Kind == payment.Lock:
		return true
	case role.Wrapped:
		decorator := runner.Operand(role.Func).Unboxed().Library()
		return x.madeWithLock(f, runner) || ir.Is[catalog.Copy](decorator) && x.madeWithLock(f, decorator)
	}
	locks := x.values.Option(f, runner, role.LockedBy) != value.Never
	elected := x.values.Option(f, runner, role.ElectedBy) != value.Never
	return elected || locks && x.values.Option(f, runner, role.UnlockedBy) == value.Never
}

// madeWithLock reports whether a function that may lock went into a call's receiver.
func (x *Finder) madeWithLock(f *value.Frame, call *ir.Edge) bool {
	origins := x.values.Trace(f, call.Receiver(), nil, call.Site, value.Deep)
	return slices.ContainsFunc(origins, func(o value.Origin) bool {
		return o.Kind == value.Function && x.guards.MayLock(x.values.Program.Func(o.Instr.Symbol()))
	})
}

// rearms reports whether a timer's callback sets the timer, or another for
// itself, again.
func (x *Finder) rearms(callback *ir.Edge) bool {
	reset := callback.Site.Type().Member("Reset")
	return callback.Func.Any(func(in ir.Instr) bool { return in.Op == digest.Call && in.Symbol() == reset }) ||
		len(x.reentriesOf(callback.Func)) > 0
}
