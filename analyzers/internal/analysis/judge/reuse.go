package judge

import (
	"cmp"
	"go/token"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// weighReuse finds the ways in which the key stands for different requests,
// other than at another call.
func (j *verdict) weighReuse(c carrier) {
	add := func(kind payment.ReuseKind, cause ir.Instr, name string, o value.Origin) {
		at, _ := handedOn(o.Trail.Steps(), j.path.Call)
		if !cause.Valid() {
			cause = at
		}
		j.out.Key.Reuses = append(j.out.Key.Reuses, payment.Reuse{
			Site: cause.Site(), Kind: kind, Name: name, At: at.Position(),
		})
	}
	// A field that nothing is seen to set has no origin, but leaves a hole in the text.
	hasHole := slices.ContainsFunc(slices.Concat(j.request.texts...), func(p value.Piece) bool {
		return p.Hole != nil && p.Hole.Opaque()
	})
	if !hasHole && !slices.ContainsFunc(c.origins, func(o value.Origin) bool { return !isConstant(o) }) {
		add(payment.ConstantKey, ir.Instr{}, "", j.onWitness().key.origins[0])
		return
	}
	if j.sameInBatch(c) {
		add(payment.SameInLoop, j.path.Batch.Loop.Start(), "", c.origins[0])
	}
	if o, ok := j.changingParam(); ok && !j.out.Key.Unstable() {
		add(payment.ChangingParams, o.Instr, o.Name(), o)
	}
}

// onWitness returns the request as the path's own chain of calls makes it.
func (j *verdict) onWitness() *request {
	return cmp.Or(j.Judge.request(j.path.Frame, j.path.Write), j.request)
}

// isConstant reports whether o is the same in every run. Reflection may write to
// an exported variable or field, whatever the code stores in it.
func isConstant(o value.Origin) bool {
	return (o.Kind == value.Literal || o.Kind == value.Made) &&
		(!o.Frame.Detached() || slices.ContainsFunc(o.Trail.Steps(), func(s value.Step) bool {
			return s.Kind == value.Kept && s.Instr.Op == digest.Store &&
				!token.IsExported(s.Instr.Arg(0).Holder().Symbol().Name())
		}))
}

func isRepeat(s flow.Scope) bool { return s.Kind == payment.Retry || s.Kind == payment.Consumer }

// sameInBatch reports whether the passes of a loop send one account different
// params under one key.
func (j *verdict) sameInBatch(key carrier) bool {
	batch := j.path.Batch
	if batch.Loop == nil {
		return false
	}
	varies := func(o value.Origin) bool {
		// An entry varies only if its container does, which has origins of its own.
		fixed := o.Kind == value.Literal || o.Kind == value.Made || o.Kind == value.Date || o.IsEmpty() ||
			o.Entry() != ""
		return !fixed && batch.Contains(o.Location)
	}
	account := j.request.trace(value.Deep, catalog.ParamsField, catalog.AccountField)
	if slices.ContainsFunc(key.origins, varies) || slices.ContainsFunc(account, varies) || j.out.Key.Doubt != nil {
		return false
	}
	return slices.ContainsFunc(j.request.trace(value.Deep), func(o value.Origin) bool {
		return o.Kind == value.Item && varies(o) || comesWithItem(batch, o)
	})
}

// changingParam finds a value in the request's body that a repeat makes anew.
func (j *verdict) changingParam() (value.Origin, bool) {
	for _, o := range j.request.volatile {
		kind, remakes := j.instability(o)
		if !kind.Unstable() || o.Doubtful() || j.madeOnce(o) {
			continue
		}
		for i, s := range j.path.Scopes {
			inside := s.Contains(o.Location) || o.Kind == value.Counter
			if isRepeat(s) && j.covers[i].stopsRepeat() == nil && remakes(s) && inside {
				return o, true
			}
		}
	}
	return value.Origin{}, false
}

// findSharedKeys finds calls that send the key of an earlier call, on the same
// run of the code, to another endpoint.
func (j *Judge) findSharedKeys(verdicts []*verdict) {
	type run struct {
		start *value.Frame
		shape string
	}
	var runs []run
	senders := map[run][]*verdict{}
	for _, v := range verdicts {
		if v.out.Key.Missing != nil || len(v.request.texts) == 0 ||
			slices.ContainsFunc(v.out.Key.Reuses, isConstantKey) {
			continue
		}
		r := run{v.path.Trigger.Frame, v.request.texts[0].With("\x00")}
		if senders[r] = append(senders[r], v); len(senders[r]) == 2 {
			runs = append(runs, r)
		}
	}
	for _, r := range runs {
		for _, later := range senders[r] {
			j.graph.Attempt(later.path.Frame.Func, func() { later.findEarlierSender(senders[r]) })
		}
	}
}

func isConstantKey(r payment.Reuse) bool { return r.Kind == payment.ConstantKey }

func (j *verdict) findEarlierSender(peers []*verdict) {
	for _, first := range peers {
		j.values.Solver.Spend(1)
		if first.out.Call.Endpoint == j.out.Call.Endpoint || !precedes(first.path, j.path) {
			continue
		}
		if own := j.onWitness(); slices.EqualFunc(first.onWitness().texts, own.texts, value.Text.Equal) {
			at, _ := handedOn(own.key.origins[0].Trail.Steps(), j.path.Call)
			j.out.Key.Reuses = append(j.out.Key.Reuses, payment.Reuse{
				Site: first.out.Call.Site, Kind: payment.OtherEndpoint, Name: first.out.Call.Name, At: at.Position(),
			})
			return
		}
	}
}

// precedes reports whether two paths share a frame in which one's call comes
// before the other's.
func precedes(first, second *flow.Path) bool {
	a, b := first.Frame, second.Frame
	for a != b && a != nil && b != nil {
		if a.Depth > b.Depth {
			a = a.Parent
		} else {
			b = b.Parent
		}
	}
	return a != nil && a == b && first.CallIn(a).Precedes(second.CallIn(a)) &&
		!exclusive(first.CallIn(a), second.CallIn(a))
}

// exclusive reports whether two calls lie behind opposite answers to one test.
func exclusive(first, second ir.Instr) bool {
	for a := range first.Func.Controls(first.Block()) {
		for b := range second.Func.Controls(second.Block()) {
			equals := func(c ir.Branch) bool { return c.Holds && c.Test.Is("==") && c.Test.Arg(1).Op == digest.Const }
			if a.Holds != b.Holds && a.Test.SameSource(b.Test) ||
				equals(a) && equals(b) && a.Test.Arg(0).SameSource(b.Test.Arg(0)) &&
					a.Test.Arg(1).Text() != b.Test.Arg(1).Text() {
				return true
			}
		}
	}
	return false
}
