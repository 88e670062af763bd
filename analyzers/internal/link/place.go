package link

import (
	"github.com/chargeonce/chargeonce/analyzers/internal/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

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
		runsValue := t.call.Op == digest.Apply || e.Kind == program.Callback
		if runsValue && (fn == own || e.Symbol.Package() != own.Symbol.Package()) {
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
