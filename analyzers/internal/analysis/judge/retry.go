package judge

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/guard"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/scope"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// dependsOnRequest reports whether it takes the request to tell what a scope is.
func dependsOnRequest(s flow.Scope) bool { return s.PerItem || s.First.Valid() }

// settleRetries drops each loop over items, and each second call, that is for
// another payment than the one that failed.
func (j *verdict) settleRetries() {
	if slices.ContainsFunc(j.path.Scopes, dependsOnRequest) {
		j.keepScopes(func(s *flow.Scope) bool { return !dependsOnRequest(*s) || j.samePayment(*s) })
	}
	j.out.Scopes = make([]payment.Scope, len(j.path.Scopes))
	for i, s := range j.path.Scopes {
		if s.Kind != payment.Retry {
			continue
		}
		out := &j.out.Scopes[i]
		switch {
		case s.Provider:
			out.Fallback = "provider"
		case dependsOnRequest(s) && j.changes(s, catalog.CardFields()...):
			out.Fallback = "card"
		}
		out.KeyVaries = dependsOnRequest(s) && slices.ContainsFunc(j.request.key.origins, func(o value.Origin) bool {
			return j.differs(s, o)
		})
		out.SameBody = !dependsOnRequest(s) && !s.Provider && j.sameBody(s)
		out.Inspects = j.inspects(s)
	}
}

func (j *verdict) samePayment(s flow.Scope) bool {
	if !j.request.params.Valid() { // only the arguments of a declared payment can tell
		return s.Provider || !s.PerItem
	}
	account := j.request.trace(value.Deep, catalog.ParamsField, catalog.AccountField)
	if slices.ContainsFunc(account, func(o value.Origin) bool { return j.differs(s, o) }) ||
		j.changes(s, catalog.PayeeFields()...) {
		return false
	}
	// With nothing to say whose payment it is, another amount is another payment.
	named := slices.ContainsFunc(catalog.PayeeFields(), j.request.sets)
	return named || j.changes(s, catalog.CardFields()...) || !j.changes(s, catalog.AmountField)
}

// changes reports whether one of some fields of the params differs between a scope's attempts.
func (j *verdict) changes(s flow.Scope, fields ...string) bool {
	return slices.ContainsFunc(fields, func(field string) bool {
		if s.First.Valid() && s.Frame == j.path.Frame { // two calls of Stripe itself
			return !j.sameInBothCalls(s.First, field)
		}
		return slices.ContainsFunc(j.request.trace(value.Deep, field), func(o value.Origin) bool {
			return j.differs(s, o)
		})
	})
}

func (j *verdict) sameInBothCalls(first ir.Instr, field string) bool {
	earlier := j.Judge.request(j.path.Frame, first.Library())
	return earlier != nil &&
		slices.EqualFunc(earlier.fieldTexts(field), j.onWitness().fieldTexts(field), value.Text.Equal)
}

// differs reports whether a value is another on the next attempt: it comes with
// the loop's item, or in an argument that the second call spells differently.
func (j *verdict) differs(s flow.Scope, o value.Origin) bool {
	if s.PerItem {
		// A row that is scanned has its query, outside the loop, for an origin.
		scanned := o.Frame == s.Frame && o.Opaque() && scope.Iterates(s.Loop, o.Anchor())
		return scanned || comesWithItem(flow.Region{Frame: s.Frame, Region: s.Region}, o)
	}
	second := j.path.CallIn(s.Frame)
	return slices.ContainsFunc(o.Trail.Steps(), func(step value.Step) bool {
		if step.Kind != value.Entered || step.Instr != second || step.Param < 0 {
			return false
		}
		arg := step.Edge.Passes(step.Param)
		i := slices.Index(second.Args, arg.Ref)
		if i < 0 || i >= len(s.First.Args) {
			return false
		}
		return !arg.Equal(s.First.Arg(i)) || j.setBetween(s, s.First.Arg(i), arg, step.Part)
	})
}

// setBetween reports whether a part of a variable that both calls are given is set
// between them, as in
//
//	debit.Card = backup
func (j *verdict) setBetween(s flow.Scope, first, second ir.Instr, part *ir.Path) bool {
	before := j.values.Trace(s.Frame, first, part, s.First, value.Deep)
	after := j.values.Trace(s.Frame, second, part, j.path.CallIn(s.Frame), value.Deep)
	return slices.ContainsFunc(after, func(o value.Origin) bool {
		return o.Kind != value.Unknown && !o.IsEmpty() && o.Anchor() != s.First &&
			!slices.ContainsFunc(before, func(old value.Origin) bool {
				return old.Instr == o.Instr && old.Part == o.Part && old.Column == o.Column
			})
	})
}

// comesWithItem reports whether o is the item of a loop, or is fetched for it.
func comesWithItem(loop flow.Region, o value.Origin) bool {
	if o.Frame != loop.Frame || !loop.Contains(o.Location) {
		return false
	}
	anchor := o.Anchor()
	fetched := o.Opaque() && (anchor.Op.IsCall() || anchor.Op == digest.Receive)
	return o.Kind == value.Item && o.Below == nil || fetched && scope.WalksItems(anchor, loop.Loop)
}

// sameBody reports whether nothing that the params hold, other than the key, is
// fetched, picked or counted within a retry.
func (j *verdict) sameBody(s flow.Scope) bool {
	if j.request.settled || !j.request.params.Valid() {
		return false // there is no key to move, so nobody asks
	}
	return !slices.ContainsFunc(j.request.body(value.Deep), func(o value.Origin) bool {
		fixed := o.Kind == value.Literal || o.Kind == value.Made || o.IsEmpty()
		return o.Kind == value.Unknown || !fixed && s.Contains(o.Location)
	})
}

// onlyAfterRefusal reports whether o is made after the payment, within a retry, and
// not if the payment's error leaves its outcome open.
func (j *verdict) onlyAfterRefusal(o value.Origin, retry flow.Scope) bool {
	call, made := j.path.CallIn(retry.Frame), o.Anchor()
	if made.Func != call.Func || !call.Precedes(made) {
		return false
	}
	next := j.guards.Continuations(retry.Frame, call, guard.Extent{Stop: []ir.Instr{made}})
	return !slices.ContainsFunc(next, func(c guard.Continuation) bool { return c.Stop.Valid() && !c.Guessed })
}

// inspects reports whether any code that a retry runs or is given looks into a
// Stripe error. It errs towards true.
func (j *verdict) inspects(s flow.Scope) bool {
	seen := map[*ir.Func]bool{}
	var looks func(ir.Instr) bool
	within := func(fn *ir.Func) bool {
		if fn == nil || seen[fn] {
			return false
		}
		seen[fn] = true
		j.values.Solver.Spend(len(fn.Instrs) / 8)
		return fn.Any(looks)
	}
	looks = func(in ir.Instr) bool {
		if catalog.IsStripeError(in.Type()) || in.Op == digest.Closure && within(j.values.Program.Func(in.Symbol())) {
			return true
		}
		return in.Takes(digest.Error) && slices.ContainsFunc(in.Edges(), func(e *ir.Edge) bool {
			return within(e.Func) || e.Unseen && in.Class == digest.Bool ||
				ir.Is[catalog.Inspect](e) && guard.OwnError(e)
		})
	}
	if s.Runner != nil && within(s.Runner.Site.Func) {
		return true
	}
	return slices.ContainsFunc(j.path.Frames(s.Frame), func(f *value.Frame) bool { return within(f.Func) })
}
