package guard

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A payment's outcome may reach its loop through an object, and not as a result:
//
//	for !c.done { c.try() }
//
// Following every field across calls would multiply the states. So only those are
// followed that decide whether a loop which pays goes on: its steering fields.

// steeringFields returns the fields that the exits of such loops test, themselves or through a method.
func steeringFields(p *ir.Program, paying *ir.Leads) map[digest.Symbol]bool {
	fields := map[digest.Symbol]bool{}
	note := func(in ir.Instr) {
		scalar := in.Class <= digest.Text || in.Class == digest.Error
		if in.Op == digest.Field && scalar && p.Owns(in.Symbol()) {
			fields[in.Symbol()] = true
		}
	}
	tested := func(in ir.Instr) bool {
		note(in)
		if fn := p.Func(in.Symbol()); in.Op == digest.Call && fn != nil && isGetter(in, fn) && !paying.Ever(fn) {
			for field := range fn.Each(digest.Field) {
				note(field)
			}
		}
		return false
	}
	seen := map[*ir.Loop]bool{}
	for _, fn := range p.Funcs {
		if !paying.Ever(fn) {
			continue
		}
		for call := range fn.All() {
			if !paying.Site(call) {
				continue
			}
			for _, loop := range call.Loops() {
				if seen[loop] {
					continue
				}
				seen[loop] = true
				for _, exit := range loop.Exits() {
					exit.Test.DependsThrough(tested, func(in ir.Instr) bool {
						return in.Op == digest.Compute || in.Op == digest.Load
					})
				}
			}
		}
	}
	return fields
}

func isGetter(call ir.Instr, fn *ir.Func) bool {
	return call.Class == digest.Bool || len(fn.Blocks) == 1
}

// steers reports whether a slot is a steering field, in a run that follows a payment's outcome.
func (r *runner) steers(s slot) bool {
	if !r.mode.payments || s.path == nil || len(r.steering) == 0 {
		return false
	}
	return r.steering[fieldOf(s)]
}

func fieldOf(s slot) digest.Symbol {
	last := s.path.Last()
	return last.Owner.Member(last.Name)
}

// steered adds what a store puts in a steering field.
func (r *runner) steered(in ir.Instr, before, after facts) facts {
	if in.Op != digest.Store || !r.mode.payments || !r.steering[in.Arg(0).Symbol()] {
		return after
	}
	return after.put(r.program, slotOf(in.Arg(0)), binding{fact: before.of(in.Arg(1))})
}

// unsteered forgets the steering fields that a call's own target may write. It errs
// towards keeping one that is written further down.
func (r *runner) unsteered(call ir.Instr, fs facts) facts {
	return fs.without(func(b binding) bool {
		return r.steers(b.slot) && slices.ContainsFunc(call.Edges(), func(e *ir.Edge) bool {
			writes := func(store ir.Instr) bool { return store.Func == e.Func }
			return r.Pays(e) || slices.ContainsFunc(r.program.Stores(fieldOf(b.slot)), writes)
		})
	})
}

// steeringPassed returns what e's target is told of the steering fields of its parameters.
func (r *runner) steeringPassed(fs facts, e *ir.Edge) (known facts) {
	if !slices.ContainsFunc(fs, func(b binding) bool { return r.steers(b.slot) }) {
		return nil
	}
	for i := range e.Func.Params() {
		if arg := e.Passes(i); arg.Valid() {
			for _, part := range fs.inside(slotOf(arg)) {
				if r.steers(part.slot) {
					known = append(known, binding{slot{digest.Ref(i), part.path}, part.fact})
				}
			}
		}
	}
	return known
}

// entry returns what e's target knows on entry, steering fields included.
func (r *runner) entry(fs facts, e *ir.Edge) *Entry {
	entry := r.passed(fs, e)
	for _, b := range r.steeringPassed(fs, e) {
		entry = r.intern(entry.known().put(r.program, b.slot, binding{fact: b.fact}))
	}
	return entry
}

// steersCaller reports whether a fact that fn leaves is of a steering field of its caller's object.
func (r *runner) steersCaller(fn *ir.Func, b binding) bool {
	return fn.Instr(b.root).Class == digest.Pointer && r.steers(b.slot)
}
