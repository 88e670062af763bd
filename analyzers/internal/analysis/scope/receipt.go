package scope

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A receipt is an instruction that brings a message into a function.
type receipt struct {
	ir.Instr
	noun   string
	pulled bool // it takes the next message from a broker
}

// receiptsIn returns those of f's function that come before a call that leads to Stripe.
func (x *Finder) receiptsIn(f *value.Frame) []receipt {
	if known, ok := x.receipts[f]; ok {
		return known
	}
	var found []receipt
	for in := range f.Func.All() {
		source, noun, ok := in, "", false
		wraps := func(e *ir.Edge) bool { return e.Kind == ir.Direct && x.delivering[e.Func] }
		switch {
		case unwraps(in):
			noun, ok = messageNoun(in)
			ok = ok && slices.ContainsFunc(x.values.Trace(f, in, nil, in, value.ByName), x.mayBeDelivered)
		case in.Op != digest.Receive && !in.Op.IsCall():
		case in.Op.IsCall() && returnsChannel(in): // nothing is delivered until it is received from
		case slices.ContainsFunc(in.Edges(), wraps):
			if x.feedsPayment(in) {
				if source, noun, ok = x.returnsDelivery(f, in); !ok {
					source, noun, ok = x.verifies(f, in)
				}
			}
		default:
			noun, ok = x.delivery(f, in)
		}
		if ok {
			role, delivers := ir.Role[catalog.Delivery](source.Library())
			found = append(found, receipt{in, noun, source.Op == digest.Receive || delivers && !role.Parses})
		}
	}
	found = append(found, x.signedReceipts(f.Func)...)
	x.receipts[f] = found
	return found
}

func (x *Finder) feedsPayment(in ir.Instr) bool {
	return in.Func.Any(func(call ir.Instr) bool {
		return call != in && slices.ContainsFunc(call.Edges(), x.guards.Pays) && in.Reaches(call)
	})
}

// unwraps reports whether in takes a value out of an interface, or reads a field
// of an argument.
func unwraps(in ir.Instr) bool {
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

// received returns the consumer that a receipt opens around a call, if one does.
func (x *Finder) received(f *value.Frame, call ir.Instr) (Scope, bool) {
	for _, r := range x.receiptsIn(f) {
		s := Scope{
			Kind: payment.Consumer, Opener: r.Instr, Note: r.Func.Name() + " consumes " + r.noun, Pulled: r.pulled,
		}
		switch follows := call.After(r.Instr); {
		case follows && !unwraps(r.Instr) && call.InLoopsOf(r.Instr), follows && call.Uses(r.Instr):
			s.From = r.Instr
		case r.Reaches(call) && call.Uses(r.Instr): // it is gathered into a batch
			for _, loop := range r.Loops() {
				if loop.Contains(call) {
					s.Loop = loop
				}
			}
		default:
			continue
		}
		return s, true
	}
	return Scope{}, false
}

// returnsDelivery returns the receipt in a wrapper from which its results are made.
func (x *Finder) returnsDelivery(f *value.Frame, call ir.Instr) (source ir.Instr, noun string, ok bool) {
	for _, result := range call.Results() {
		if result.Class < digest.Text || result.Class == digest.Error || result.Class == digest.Function {
			continue
		}
		for _, o := range x.values.Trace(f, result, nil, result, value.Deep) {
			fromWrapper := o.Frame == f && o.Below != nil && o.Anchor() == call
			if !fromWrapper || o.Instr.Op.IsCall() && returnsChannel(o.Instr) {
				continue
			}
			if noun, ok := x.delivery(o.Context(), o.Instr); ok {
				return o.Instr, noun, true
			}
		}
	}
	return source, "", false
}

func returnsChannel(call ir.Instr) bool {
	return slices.ContainsFunc(call.Results(), func(v ir.Instr) bool { return v.Class == digest.Chan })
}
