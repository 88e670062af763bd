package link

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/flow"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// deliveringFuncs returns the functions that may wrap the receipt of a message.
func deliveringFuncs(p *program.Program) map[*program.Func]bool {
	receipts := p.External(program.Is[catalog.Delivery])
	for _, e := range p.External(program.Is[catalog.Decode]) {
		if _, ok := decodedMessage(e); ok {
			receipts = append(receipts, e)
		}
	}
	return program.Reaching(receipts)
}

func messageNoun(v program.Instr) (string, bool) {
	role, ok := catalog.Find[catalog.Message](v.Func.Program.Catalog, v.Type())
	return role.Noun, ok
}

// decodedMessage recognises a webhook that is decoded by hand.
func decodedMessage(e *program.Edge) (string, bool) {
	role, ok := program.Role[catalog.Decode](e)
	if into := e.Operand(role.Into); ok && into.Valid() {
		return messageNoun(into.Unboxed())
	}
	return "", false
}

// handlesMessage reports whether all of t's function is a consumer: it is given
// a message that its callers did not make, or does what only a consumer may.
func (w *walker) handlesMessage(t trip) (opener program.Instr, noun string, ok bool) {
	if t.inside(payment.Consumer) {
		return opener, "", false
	}
	for in := range t.frame.Func.All() {
		if role, ok := program.Role[catalog.Delivery](in.Library()); ok && role.Inside {
			return in, role.Noun, true
		}
		if in.Op != digest.Param {
			continue
		}
		if noun, ok := messageNoun(in); ok && in.Class != digest.Chan && slices.ContainsFunc(w.Trace(t.frame, in, nil, in, 0), w.mayBeDelivered) {
			return in, noun, true
		}
	}
	return opener, "", false
}

// mayBeDelivered reports whether a value of a message type comes from a broker.
func (w *walker) mayBeDelivered(o flow.Origin) bool {
	if _, ok := w.delivery(o.Context(), o.Instr); ok {
		return true
	}
	given := slices.ContainsFunc(o.Instr.Edges(), func(e *program.Edge) bool { return e.Kind == program.Callback })
	return o.Kind == flow.Unknown && (o.Instr.Op == digest.Param || given)
}

// delivery reports whether in itself takes a message that may come again.
func (w *walker) delivery(f *flow.Frame, in program.Instr) (noun string, ok bool) {
	if in.Op == digest.Receive {
		return w.channelDelivery(f, in)
	}
	call := in.Library()
	if role, ok := program.Role[catalog.Delivery](call); ok {
		return role.Noun, !role.Inside && (role.Unless.Of == 0 || !w.Holds(f, call, role.Unless))
	}
	if call != nil && call.Unseen {
		for _, result := range in.Results() {
			if noun, ok := messageNoun(result); ok {
				return noun, true
			}
		}
	}
	return decodedMessage(call)
}

// channelDelivery goes by who made the channel and, failing that, by its type.
// What the user's own code sends brings its scopes along with it.
func (w *walker) channelDelivery(f *flow.Frame, receive program.Instr) (noun string, ok bool) {
	if receive.Has(digest.Signal) || catalog.IsTime(receive.Type()) {
		return "", false
	}
	known := len(w.Program.Senders(receive)) > 0
	for _, o := range w.Trace(f, receive.Arg(0), nil, receive, 0) {
		if program.Is[catalog.Delivery](o.Instr.Library()) {
			if noun, ok := w.delivery(o.Context(), o.Instr); ok {
				return noun, true
			}
			known = true
		}
	}
	noun, ok = messageNoun(receive)
	return noun, ok && !known
}
