package scope

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// deliveringFuncs returns the functions that may wrap the receipt of a message.
func deliveringFuncs(p *ir.Program) map[*ir.Func]bool {
	receipts := p.External(ir.Is[catalog.Delivery])
	for _, e := range p.External(ir.Is[catalog.Decode]) {
		if _, ok := decodedMessage(e); ok {
			receipts = append(receipts, e)
		}
	}
	return ir.Reaching(receipts)
}

func messageNoun(v ir.Instr) (string, bool) {
	role, ok := ir.RoleOf[catalog.Message](v.Func.Program, v.Type())
	return role.Noun, ok
}

// decodedMessage recognises a webhook that is decoded by hand.
func decodedMessage(e *ir.Edge) (string, bool) {
	role, ok := ir.Role[catalog.Decode](e)
	if into := e.Operand(role.Into); ok && into.Valid() {
		return messageNoun(into.Unboxed())
	}
	return "", false
}

// handlesMessage reports whether all of f's function is a consumer: it is given
// a message that its callers did not make, or does what only a consumer may.
func (x *Finder) handlesMessage(f *value.Frame) (opener ir.Instr, noun string, ok bool) {
	for in := range f.Func.All() {
		if role, ok := ir.Role[catalog.Delivery](in.Library()); ok && role.Inside && !x.handedOnce(f, in) {
			return in, role.Noun, true
		}
		if in.Op != digest.Param || in.Class == digest.Chan {
			continue
		}
		if noun, ok := messageNoun(in); ok &&
			slices.ContainsFunc(x.values.Trace(f, in, nil, in, value.ByName), x.mayBeDelivered) {
			return in, noun, true
		}
	}
	return opener, "", false
}

// mayBeDelivered reports whether a value of a message type comes from a broker.
func (x *Finder) mayBeDelivered(o value.Origin) bool {
	if _, ok := x.delivery(o.Context(), o.Instr); ok {
		return true
	}
	switch {
	case !o.Opaque():
		return false
	case o.Instr.Op == digest.Param:
		return !isReportOfSending(o.Instr.Func) && !x.worksOnce(ir.Instr{}, o.Instr.Func)
	}
	return slices.ContainsFunc(o.Instr.Edges(), isCallback) && !x.givenOnce(o)
}

func isCallback(e *ir.Edge) bool { return e.Kind == ir.Callback }

// givenOnce reports whether o is what a library gives to a function that it runs at most once.
func (x *Finder) givenOnce(o value.Origin) bool {
	callbacks := slices.DeleteFunc(slices.Clone(o.Instr.Edges()), func(e *ir.Edge) bool { return !isCallback(e) })
	return len(callbacks) > 0 && !slices.ContainsFunc(callbacks, func(e *ir.Edge) bool {
		return !x.runsOnce(o.Context(), e)
	})
}

// handedOnce reports whether the message or context that a call works on comes at most once.
func (x *Finder) handedOnce(f *value.Frame, call ir.Instr) bool {
	origins := x.values.Trace(f, call.Inputs()[0], nil, call, 0)
	return len(origins) > 0 && !slices.ContainsFunc(origins, func(o value.Origin) bool { return !x.givenOnce(o) })
}

// isReportOfSending reports whether fn is put where a producer calls it with the
// messages that it has published:
//
//	kafka.Writer{Completion: func(sent []kafka.Message, err error) { ... }}
func isReportOfSending(fn *ir.Func) bool {
	p := fn.Program
	isReport := func(field digest.Symbol) bool {
		_, ok := ir.RoleOf[catalog.Published](p, field)
		return ok
	}
	return slices.ContainsFunc(p.Makers(fn), func(maker ir.Instr) bool {
		return slices.ContainsFunc(maker.Users(), func(user ir.Instr) bool {
			return user.Op == digest.Store && isReport(user.Arg(0).Symbol())
		})
	})
}

// delivery reports whether in itself takes a message that may come again.
func (x *Finder) delivery(f *value.Frame, in ir.Instr) (noun string, ok bool) {
	if in.Op == digest.Receive {
		return x.channelDelivery(f, in)
	}
	call := in.Library()
	if role, ok := ir.Role[catalog.Delivery](call); ok {
		once := role.Unless.Of != 0 && x.values.Holds(f, call, role.Unless) ||
			x.values.Option(f, call, role.Once) == value.Always
		return role.Noun, !role.Inside && !once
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
func (x *Finder) channelDelivery(f *value.Frame, receive ir.Instr) (noun string, ok bool) {
	if receive.Has(digest.Signal) || catalog.IsTime(receive.Type()) {
		return "", false
	}
	known := len(x.values.Program.Senders(receive)) > 0
	for _, o := range x.values.Trace(f, receive.Arg(0), nil, receive, 0) {
		if ir.Is[catalog.Delivery](o.Instr.Library()) {
			if noun, ok := x.delivery(o.Context(), o.Instr); ok {
				return noun, true
			}
			known = true
		}
	}
	noun, ok = messageNoun(receive)
	return noun, ok && !known
}
