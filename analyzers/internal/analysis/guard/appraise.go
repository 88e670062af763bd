package guard

import (
	"slices"
	"time"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A Worth is what a guard that was won holds against, given what it is taken on
// and what becomes of it after the call.
type Worth struct {
	Grade Grade
	// Flaw says why it is worth less than it looks, completing a sentence that
	// starts with its name.
	Flaw     string
	Subject  payment.Subject
	Evidence payment.Evidence
	Doubt    string // what is assumed or unknown, as a clause
	Lasts    time.Duration
	Index    int // which of an insert's indexes refuses a second run
}

// A Grade ranks guards.
type Grade uint8

// The grades.
const (
	Void       Grade = iota // competitors never collide on it
	Checked                 // it is not atomic, but stops a later run as a prior check does
	Lock                    // it stops a race
	Lease                   // likewise: a later run can win it again
	BriefClaim              // it stops a race and a repeat, but not a replay
	Claim
)

// How long a claim must last to stop a repeat, and a replay.
const (
	repeatWindow = time.Hour
	replayWindow = 24 * time.Hour
)

// appraise grades a guard that was won before a call in f.
func (s *Simulator) appraise(f *value.Frame, e Event, call ir.Instr) Worth {
	if e.Frame = f; e.Unconfirmed {
		return Worth{Flaw: "does not tell a duplicate from other errors"}
	}
	a := e.Action
	w := Worth{Grade: Claim}
	if a.Kind == payment.Lock {
		w.Grade = Lock
	}
	w.Evidence, w.Doubt = a.evidence()
	if s.weighIdentity(e, &w); w.Grade == Void {
		return w
	}
	if a.Statement.Checked && len(a.Indexes) == 0 && a.Statement.Conflict == nil {
		w.Grade, w.Evidence = Checked, payment.Seen
	}
	detaches := call.Has(digest.Go) && !awaited(call)
	if w.Grade != Claim && !detaches {
		return w
	}

	next := s.Continuations(f, call, Extent{Stop: []ir.Instr{e.Anchor()}, Held: a})
	succeeds := func(c Continuation) bool { return c.Outcome == Succeeded }
	keeps := func(c Continuation) bool { return succeeds(c) && !c.Released }
	deleted := slices.ContainsFunc(next, succeeds) && !slices.ContainsFunc(next, keeps)
	switch {
	case deleted && a.Kind&payment.Lock != 0 && detaches:
		w.Grade, w.Flaw = Void, "is released while the goroutine that pays is still running"
	case w.Grade != Claim:
	case deleted && a.Kind&payment.Lock != 0:
		w.Grade, w.Flaw = Lock, "is deleted when the work ends, which makes it a lock"
	case releasesOnFailure(next):
		w.Grade, w.Flaw = Lease, releasedOnFailure
	default:
		s.weighLife(e, call, &w)
	}
	return w
}

func (a *Action) evidence() (payment.Evidence, string) {
	inserts := a.inserts()
	switch call := a.Call; {
	case call.Site.Func.Program.Catalog.IsDeclared(call.Symbol):
		return payment.Assumed, "is declared a guard"
	case call.Unseen:
		return payment.Assumed, "is taken for a guard by its name"
	case a.unread:
		return payment.Assumed, "is taken to falsify its own condition, which could not be read"
	case ir.Is[catalog.Document](call):
	case inserts && a.Table == nil:
		return payment.Assumed, "is taken to have a unique index, as its table's schema is not in the repository"
	case inserts && len(a.Indexes) == 0:
		return payment.Assumed, "is taken to have a unique index, as not all of its table's schema could be read"
	}
	return payment.Seen, ""
}

// awaited reports whether the function that starts a goroutine may wait for it:
// whether it goes on to use a channel, or to wait for a group.
func awaited(start ir.Instr) bool {
	return start.Func.Any(func(in ir.Instr) bool {
		later := in != start && (start.Precedes(in) || in.Has(digest.Deferred))
		return later && (in.Op == digest.Receive || in.Op == digest.Send || in.Op.IsCall() && catalog.Joins(in.Symbol().Name()))
	})
}
