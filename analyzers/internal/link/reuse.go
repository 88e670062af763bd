package link

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
)

// A sentKey is a key whose text is known, for comparison with other calls' keys.
type sentKey struct {
	*judge
	text flow.Text
	at   program.Instr
}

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
	varies := func(o flow.Origin) bool { return o.Kind != flow.Literal && o.Kind != flow.Made }
	if !slices.ContainsFunc(c.origins, func(o flow.Origin) bool { return varies(o) || o.Frame.Detached() }) {
		add(payment.ConstantKey, at, "")
		return
	}
	if len(texts) == 1 {
		j.sent = append(j.sent, sentKey{j, texts[0], at})
	}

	inBatch := func(o flow.Origin) bool { return j.batch.contains(o.Location) }
	sameInBatch := j.batch.loop != nil && !slices.ContainsFunc(c.origins, func(o flow.Origin) bool { return varies(o) && o.Kind != flow.Date && inBatch(o) })
	repeats := !j.path.Key.Unstable() && slices.ContainsFunc(j.scopes, isRepeat)
	if !sameInBatch && !repeats {
		return
	}
	params := j.Trace(j.frame, j.request.params, nil, j.call, flow.Deep)
	if sameInBatch && slices.ContainsFunc(params, func(o flow.Origin) bool { return o.Kind == flow.Item && inBatch(o) }) {
		add(payment.SameInLoop, loopStart(j.batch.loop), "")
	}
	if o, ok := j.changingParam(params, c); ok && repeats {
		at, _ = handedOn(o.Trail.Steps(), j.call)
		add(payment.ChangingParams, o.Instr, originName(o))
	}
}

func isRepeat(s scope) bool { return s.kind == payment.Retry || s.kind == payment.Consumer }

// changingParam finds a value in the request's body that a repeat makes anew.
func (j *judge) changingParam(params []flow.Origin, key carrier) (flow.Origin, bool) {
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
		shape := s.text.With("\x00")
		byShape[shape] = append(byShape[shape], s)
	}
	for _, later := range w.sent {
		for _, first := range byShape[later.text.With("\x00")] {
			if (first.request.Resource != later.request.Resource || first.request.Action != later.request.Action) &&
				precedes(first.trip, later.trip) && first.text.Equal(later.text) {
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
			if a.Holds != b.Holds && a.Test.SameSource(b.Test) {
				return true
			}
		}
	}
	return false
}
