package link

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A receipt is an instruction that brings a message into a function.
type receipt struct {
	program.Instr
	noun   string
	pulled bool // it takes the next message from a broker
}

// receipts returns those of t's function.
func (w *walker) receipts(t trip) []receipt {
	var found []receipt
	for in := range t.frame.Func.All() {
		source, noun, ok := in, "", false
		switch {
		case unwraps(in):
			noun, ok = messageNoun(in)
			ok = ok && !t.inside(payment.Consumer) && slices.ContainsFunc(w.Trace(t.frame, in, nil, in, 0), w.mayBeDelivered)
		case in.Op != digest.Receive && !in.Op.IsCall():
		case in.Op.IsCall() && returnsChannel(in): // nothing is delivered until it is received from
		case slices.ContainsFunc(in.Edges(), func(e *program.Edge) bool { return e.Kind == program.Direct && w.delivering[e.Func] }):
			source, noun, ok = w.returnsDelivery(t.frame, in)
		default:
			noun, ok = w.delivery(t.frame, in)
		}
		if ok {
			role, delivers := program.Role[catalog.Delivery](source.Library())
			found = append(found, receipt{in, noun, source.Op == digest.Receive || delivers && !role.Parses})
		}
	}
	return found
}

// unwraps reports whether in takes a value out of an interface, or reads a field
// of an argument.
func unwraps(in program.Instr) bool {
	switch {
	case in.Class == digest.Chan:
	case in.Op == digest.Same:
		return in.Arg(0).Class == digest.Dynamic
	case in.Op == digest.Field:
		root, _ := in.Source()
		return root.Op == digest.Param && (root.Index > 0 || !in.Func.Method)
	}
	return false
}

// received adds the consumer that a receipt opens around t's call, if one does.
func (t trip) received(receipts []receipt) (_ trip, consumes bool) {
	for _, r := range receipts {
		s := scope{region: region{frame: t.frame}, kind: payment.Consumer, opener: r.Instr, note: funcName(r.Func) + " consumes " + r.noun}
		switch follows := after(r.Instr, t.call); {
		case follows && !unwraps(r.Instr) && inSameLoop(r.Instr, t.call), follows && uses(t.call, r.Instr):
			s.from = r.Instr
		case r.Reaches(t.call) && uses(t.call, r.Instr): // it is gathered into a batch
			for _, loop := range r.Loops() {
				if loop.Contains(t.call) {
					s.loop = loop
				}
			}
		default:
			continue
		}
		if r.pulled && !t.inside(payment.Consumer) {
			// What polls a broker, or connects to it again, meets another message each time.
			t.scopes = slices.DeleteFunc(slices.Clone(t.scopes), func(s scope) bool { return s.kind != payment.Transaction })
		}
		return t.within(s), true
	}
	return t, false
}

// returnsDelivery returns the receipt in a wrapper from which its results are made.
func (w *walker) returnsDelivery(f *flow.Frame, call program.Instr) (source program.Instr, noun string, ok bool) {
	for _, result := range call.Results() {
		if result.Class < digest.Text || result.Class == digest.Error || result.Class == digest.Function {
			continue
		}
		for _, o := range w.Trace(f, result, nil, result, flow.Deep) {
			if o.Frame == f && o.Below != nil && o.Anchor() == call && !(o.Instr.Op.IsCall() && returnsChannel(o.Instr)) {
				if noun, ok := w.delivery(o.Context(), o.Instr); ok {
					return o.Instr, noun, true
				}
			}
		}
	}
	return source, "", false
}

func returnsChannel(call program.Instr) bool {
	return slices.ContainsFunc(call.Results(), func(v program.Instr) bool { return v.Class == digest.Chan })
}
