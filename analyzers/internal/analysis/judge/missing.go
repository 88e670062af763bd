package judge

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// missing says how the call comes to have no key on some way to it.
func (j *verdict) missing(c carrier) *payment.Missing {
	m := &payment.Missing{At: j.path.Call.Position()}
	lost := func(loss payment.Loss, cause ir.Instr) *payment.Missing {
		m.Loss, m.Cause = loss, cause.Site()
		return m
	}
	for _, o := range c.origins {
		if !o.IsEmpty() {
			continue
		}
		steps := o.Trail.Steps()
		blank := o.Part == nil && o.Instr.Class == digest.Text || o.Part.Last().Class == digest.Text
		if i := slices.IndexFunc(steps, func(s value.Step) bool { return s.Kind == value.Omitted }); i >= 0 {
			steps, blank = append(steps[i].Cause.Steps(), value.Step{Kind: value.Set, Instr: j.path.Call}), false
		}
		at, moved := handedOn(steps, j.path.Call)
		if moved {
			m.At, m.Caller = at.Position(), at.Site()
		}
		if blank {
			return lost(payment.EmptyString, at)
		}
	}
	for _, o := range c.erased {
		steps := o.Trail.Steps()
		eraser := steps[slices.IndexFunc(steps, func(s value.Step) bool { return s.Kind == value.Erased })].Instr
		m.Repair = &finding.Repair{Kind: finding.KeepKey, From: eraser.Position(), To: j.path.Call.Position()}
		return lost(payment.Erased, eraser)
	}
	if setter, loss, ok := j.strayKey(); ok {
		if loss == payment.SetAfter && setter.Func == j.path.Call.Func && !setter.Has(digest.Deferred) {
			m.Repair = &finding.Repair{Kind: finding.MoveKey, From: setter.Position(), To: j.path.Call.Position()}
		}
		return lost(loss, setter)
	}
	if entry, ok := j.keyInMetadata(); ok && !c.written() {
		return lost(payment.InMetadata, entry)
	}
	return m
}

// keyTarget returns the params that in sets a key on, if it does.
func keyTarget(in ir.Instr) (ir.Instr, bool) {
	if in.Op == digest.Store && in.Arg(0).Op == digest.Field {
		field := in.Arg(0).Symbol()
		root, _ := in.Arg(0).Place()
		return root, field.Name() == catalog.KeyField && catalog.IsStripe(field.Package())
	}
	call := in.Library()
	if role, ok := ir.Role[catalog.Put](call); ok &&
		in.Func.Program.Fields(nil, role.Fields...).Last().Name == catalog.KeyField {
		root, _ := call.Receiver().Place()
		return root, true
	}
	return ir.Instr{}, false
}

// sends reports whether in hands params on, other than to set its own fields.
func sends(in, params ir.Instr) bool {
	values := in.Operands()
	if in.Op == digest.Store {
		values = values[1:]
	} else if !in.Op.IsCall() && in.Op != digest.Return && in.Op != digest.Closure && in.Op != digest.List &&
		in.Op != digest.Phi && in.Op != digest.Send ||
		ir.Is[catalog.Put](in.Library()) {
		return false
	}
	return slices.ContainsFunc(values, func(v ir.Instr) bool {
		root, _ := v.Source()
		return root == params && (v.Class.Shared() || v.Class == digest.Struct)
	})
}

// strayKey finds a key that is set too late to be sent, or on other params that
// are not sent afterwards.
func (j *verdict) strayKey() (setter ir.Instr, loss payment.Loss, ok bool) {
	for _, f := range slices.Backward(j.path.Frames(nil)) {
		call := j.path.CallIn(f)
		for setter := range f.Func.All() {
			params, ok := keyTarget(setter)
			if !ok {
				continue
			}
			switch own := sends(call, params); {
			case own && setter.Has(digest.Deferred):
				return setter, payment.SetAfter, true
			case f == j.path.Frame && replaced(setter, params, j.request.params):
				return setter, payment.SetElsewhere, true
			case sentAfter(setter, params):
			case own && call.Precedes(setter):
				return setter, payment.SetAfter, true
			case !own && f == j.path.Frame && setter.Precedes(call) && params.Op == digest.Alloc:
				return setter, payment.SetElsewhere, true
			}
		}
	}
	setter, ok = j.keyOnCopy()
	return setter, payment.SetElsewhere, ok
}

// replaced reports whether, on one branch after a setter, new params take the
// place of the keyed ones.
func replaced(setter, keyed, sent ir.Instr) bool {
	return sent.Op == digest.Phi && slices.Contains(sent.Args, keyed.Ref) &&
		slices.ContainsFunc(sent.Operands(), func(other ir.Instr) bool {
			return other.Op == digest.Alloc && setter.Dominates(other)
		})
}

func sentAfter(setter, params ir.Instr) bool {
	for in := range setter.Func.All() {
		if sends(in, params) && setter.Precedes(in) {
			return true
		}
	}
	return false
}

// keyOnCopy finds a helper that takes the params by value and keys its own copy.
func (j *verdict) keyOnCopy() (ir.Instr, bool) {
	sent, _ := j.request.params.Source()
	for helper := range j.path.Frame.Func.Each(digest.Call) {
		if fn := j.values.Program.Func(helper.Symbol()); fn != nil && sends(helper, sent) &&
			helper.Precedes(j.path.Call) {
			for setter := range fn.All() {
				if params, ok := keyTarget(setter); ok && params.Op == digest.Alloc && !sentAfter(setter, params) {
					return setter, true
				}
			}
		}
	}
	return ir.Instr{}, false
}

// keyInMetadata finds an entry whose name shows that it was meant as the key.
func (j *verdict) keyInMetadata() (ir.Instr, bool) {
	p := j.values.Program
	entry := p.Fields(p.Path(ir.Selector{Kind: ir.ByWord, Name: "idempotency"}, nil), catalog.MetadataField)
	for _, path := range []*ir.Path{entry, p.Fields(entry, catalog.ParamsField)} {
		for _, o := range j.values.Trace(j.path.Frame, j.request.params, path, j.path.Call, 0) {
			// An origin of the entry itself, and not of a whole map that may have one.
			if at, _ := handedOn(o.Trail.Steps(), j.path.Call); !o.IsEmpty() && at != j.path.Call &&
				!o.Part.Any(func(s ir.Selector) bool { return s.Kind == ir.ByWord }) {
				return at, true
			}
		}
	}
	return ir.Instr{}, false
}
