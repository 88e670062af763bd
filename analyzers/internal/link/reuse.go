package link

import (
	"go/token"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A sentKey is a key whose text is known, for comparison with other calls' keys.
type sentKey struct {
	*judge
	texts []flow.Text // of one shape, though a hole may have several origins
	at    program.Instr
}

func shape(t flow.Text) string { return t.With("\x00") }

// weighReuse finds the ways in which the key stands for different requests,
// other than at another call.
func (j *judge) weighReuse(c carrier, texts []flow.Text) {
	if !c.written() {
		return
	}
	at, _ := handedOn(c.origins[0].Trail.Steps(), j.call)
	add := func(kind payment.ReuseKind, cause program.Instr, name string) {
		j.path.Key.Reuses = append(j.path.Key.Reuses, payment.Reuse{Site: j.site(cause), Kind: kind, Name: name, At: at.Position()})
	}
	if !slices.ContainsFunc(c.origins, func(o flow.Origin) bool { return !isConstant(o) }) {
		add(payment.ConstantKey, at, "")
		return
	}
	if len(texts) > 0 && !slices.ContainsFunc(texts, func(t flow.Text) bool { return shape(t) != shape(texts[0]) }) {
		j.sent = append(j.sent, sentKey{j, texts, at})
	}
	if j.sameInBatch(c) {
		add(payment.SameInLoop, loopStart(j.batch.loop), "")
	}
	if j.path.Key.Unstable() || !slices.ContainsFunc(j.scopes, isRepeat) {
		return
	}
	if o, ok := j.changingParam(c); ok {
		at, _ = handedOn(o.Trail.Steps(), j.call)
		add(payment.ChangingParams, o.Instr, originName(o))
	}
}

// isConstant reports whether o is the same in every run. Reflection may write to
// an exported variable or field, whatever the code stores in it.
func isConstant(o flow.Origin) bool {
	return (o.Kind == flow.Literal || o.Kind == flow.Made) && (!o.Frame.Detached() || slices.ContainsFunc(o.Trail.Steps(), func(s flow.Step) bool {
		return s.Kind == flow.Kept && s.Instr.Op == digest.Store && !token.IsExported(s.Instr.Arg(0).Holder().Symbol().Name())
	}))
}

// sameInBatch reports whether the passes of a loop send one account different
// params under one key.
func (j *judge) sameInBatch(key carrier) bool {
	if j.batch.loop == nil {
		return false
	}
	varies := func(o flow.Origin) bool {
		// An entry varies only if its container does, which has origins of its own.
		entry := o.Kind == flow.Unknown && program.Is[catalog.Get](o.Instr.Library()) && o.Instr.Arg(len(o.Instr.Args)-1).Op == digest.Const
		return o.Kind != flow.Literal && o.Kind != flow.Made && o.Kind != flow.Date && !isEmpty(o) && !entry && j.batch.contains(o.Location)
	}
	part := func(names ...string) []flow.Origin {
		return j.Trace(j.frame, j.request.params, j.Program.Fields(nil, names...), j.call, flow.Deep)
	}
	if slices.ContainsFunc(key.origins, varies) || slices.ContainsFunc(part(catalog.ParamsField, catalog.AccountField), varies) {
		return false
	}
	return slices.ContainsFunc(part(), func(o flow.Origin) bool {
		loaded := o.Kind == flow.Unknown && o.Frame == j.batch.frame && o.Anchor().Op.IsCall() && walksItems(o.Anchor(), j.batch.loop)
		return (o.Kind == flow.Item || loaded) && varies(o)
	})
}

func isRepeat(s scope) bool { return s.kind == payment.Retry || s.kind == payment.Consumer }

// changingParam finds a value in the request's body that a repeat makes anew.
func (j *judge) changingParam(key carrier) (flow.Origin, bool) {
	params := j.Trace(j.frame, j.request.params, nil, j.call, flow.Deep)
	headers := j.Trace(j.frame, j.request.params, j.Program.Fields(nil, catalog.ParamsField, catalog.HeadersField), j.call, flow.Deep)
	for _, o := range params {
		same := func(other flow.Origin) bool { return other.Instr == o.Instr }
		kind, remakes := j.instability(o)
		if !kind.Unstable() || slices.ContainsFunc(headers, same) || slices.ContainsFunc(key.origins, same) {
			continue
		}
		for i, s := range j.scopes {
			if isRepeat(s) && !j.stopped[i] && remakes(s) && (s.contains(o.Location) || o.Kind == flow.Counter) {
				return o, true
			}
		}
	}
	return flow.Origin{}, false
}

// findSharedKeys finds calls that send the key of an earlier call, on the same
// run of the code, to another endpoint.
func (w *walker) findSharedKeys() {
	byShape := map[string][]sentKey{}
	for _, s := range w.sent {
		byShape[shape(s.texts[0])] = append(byShape[shape(s.texts[0])], s)
	}
	for _, later := range w.sent {
		for _, first := range byShape[shape(later.texts[0])] {
			if (first.request.Resource != later.request.Resource || first.request.Action != later.request.Action) &&
				precedes(first.trip, later.trip) && slices.EqualFunc(first.texts, later.texts, flow.Text.Equal) {
				later.path.Key.Reuses = append(later.path.Key.Reuses, payment.Reuse{
					Site: first.path.Call.Site, Kind: payment.OtherEndpoint, Name: first.path.Call.Name, At: later.at.Position(),
				})
				break
			}
		}
	}
}

// precedes reports whether two trips share a frame in which one's call comes
// before the other's.
func precedes(first, second trip) bool {
	a, b := first.frame, second.frame
	for a != b && a != nil && b != nil {
		if a.Depth > b.Depth {
			a = a.Parent
		} else {
			b = b.Parent
		}
	}
	return a != nil && a == b && first.callIn(a).Precedes(second.callIn(a)) && !exclusive(first.callIn(a), second.callIn(a))
}

// exclusive reports whether two calls lie behind opposite answers to one test.
func exclusive(first, second program.Instr) bool {
	for a := range first.Func.Controls(first.Block()) {
		for b := range second.Func.Controls(second.Block()) {
			equals := func(c program.Branch) bool { return c.Holds && c.Test.Is("==") && c.Test.Arg(1).Op == digest.Const }
			if a.Holds != b.Holds && a.Test.SameSource(b.Test) ||
				equals(a) && equals(b) && a.Test.Arg(0).SameSource(b.Test.Arg(0)) && a.Test.Arg(1).Text() != b.Test.Arg(1).Text() {
				return true
			}
		}
	}
	return false
}
