package value

import (
	"strconv"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// Name spells an origin for a message, as in "uuid.NewString" or "payments.updated_at".
func (o Origin) Name() string {
	in := o.Instr
	switch {
	case o.Column != nil:
		return o.Column.String()
	case o.Kind == Counter && in.Class == digest.Text:
		return "a text that grows"
	case o.Kind == Counter:
		if name := in.Arg(0).Variable(); name != "" {
			return "the counter " + name
		}
		return "a counter"
	case in.Op == digest.Next || in.Op == digest.Append:
		return "the order of a map"
	case in.Op == digest.Receive:
		return "the time of a tick"
	case in.Op == digest.Element:
		return "the entry " + strconv.Quote(in.Arg(1).Unboxed().Text())
	case in.Op == digest.Field || in.Op == digest.Global:
		return ir.Spell(in.Symbol())
	}
	for _, e := range in.Edges() {
		switch {
		case o.Entry() != "":
			return ir.Spell(e.Symbol) + "(" + strconv.Quote(o.Entry()) + ")"
		case ir.Is[catalog.Print](e) && o.Ingredient == payment.Process:
			return "a pointer that " + ir.Spell(e.Symbol) + " prints as an address"
		case e.Func == nil && e.Symbol != "" &&
			(o.Kind != Ingredient || in.Op == digest.Call || ir.Is[catalog.Source](e)):
			return ir.Spell(e.Symbol)
		}
	}
	return in.Variable()
}

// Entry returns the constant name of the header, attribute or variable that o reads, or "".
func (o Origin) Entry() string {
	call := o.Instr.Library()
	if role, ok := ir.Role[catalog.Get](call); ok {
		if key := call.Operand(role.Key); key.Valid() && key.Unboxed().Op == digest.Const {
			return key.Unboxed().Text()
		}
	}
	return ""
}

// Doubtful reports whether a bound keeps o from telling if the value is the same on every run.
func (o Origin) Doubtful() bool { return o.Kind == Unknown || o.Mode&Widened != 0 && o.mayVary() }
