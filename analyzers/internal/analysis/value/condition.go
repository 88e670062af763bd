package value

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// Emptiness is Branch.Emptiness, seen through a call such as strings.TrimSpace,
// and with the ways in which libraries spell it.
func Emptiness(b ir.Branch) (tested ir.Instr, empty, ok bool) {
	switch test := b.Test; {
	case test.Op == digest.Load && test.Arg(0).Op == digest.Field, test.Op == digest.Call && len(test.Args) == 1:
		if test.Op == digest.Load {
			test = test.Arg(0)
		}
		empty, ok = catalog.Emptiness(test.Symbol().Name())
		return test.Arg(0), ok && empty == b.Holds, ok
	case test.Is("==", "!=") && test.Arg(1).Op == digest.Load && test.Arg(1).Arg(0).Op == digest.Global &&
		test.Arg(1).Class != digest.Error:
		empty, _ = catalog.Emptiness(test.Arg(1).Arg(0).Symbol().Name())
		return test.Arg(0), test.Is("==") == b.Holds, empty
	}
	tested, empty, ok = b.Emptiness()
	if ok && tested.Op == digest.Call && tested.Library() != nil && len(tested.Args) == 1 &&
		tested.Arg(0).Class == digest.Text {
		tested = tested.Arg(0)
	}
	return tested, empty, ok
}

// knownFilled reports whether v has been found not to be empty on every way to a block.
func knownFilled(v ir.Instr, block ir.Block) bool {
	for branch := range v.Func.Controls(block) {
		if tested, empty, ok := Emptiness(branch); ok && !empty && tested.SameSource(v) {
			return true
		}
	}
	return false
}

// chosen is crossed for the branch that leads straight to a block, if one does.
func (s *search) chosen(block ir.Block, value ir.Instr, g goal) (goal, bool) {
	fn := s.frame.Func
	if preds := fn.Blocks[block].Preds; len(preds) == 1 {
		if branch, ok := fn.Branch(preds[0], block); ok {
			return s.crossed(branch, value, g)
		}
	}
	return g, true
}

// crossed takes a goal back over a branch that chose value, and reports whether
// the branch can be taken in this context. value is none if the branch skips a
// write.
//
// A key that is set only if some text is not empty counts as set, unless a
// visible caller leaves the text empty.
func (s *search) crossed(branch ir.Branch, value ir.Instr, g goal) (goal, bool) {
	if g.mode&Presence == 0 {
		return g, g.mode&(Types|bare) == 0 || s.mayBeNil(branch)
	}
	tested, empty, ok := Emptiness(branch)
	if test := branch.Test; test.Op == digest.Result && !test.Arg(0).Op.IsCall() && !branch.Holds {
		return g.with(filled), true // the "ok" of a lookup or assertion is the same test
	}
	if !ok {
		if endsSwitch(branch) {
			g.mode |= filled
		}
		return g, s.mayHold(branch)
	}
	if !empty {
		if value.Valid() && tested.SameSource(value) {
			g.mode |= filled
		}
		return g, true
	}
	origins := s.tracer.bounded(s.frame, query{value: tested.Ref, at: endOf(branch.From), want: want{mode: Presence}})
	if i := slices.IndexFunc(origins, func(o Origin) bool { return o.Kind == Empty && o.Mode&Behind == 0 }); i >= 0 {
		return g.after(Step{Kind: Omitted, Instr: branch.Test, Cause: origins[i].Trail}), true
	}
	return g.with(filled), len(origins) == 0 || slices.ContainsFunc(origins, mayBeEmpty)
}

// endsSwitch reports whether a branch is taken when an enumeration matches none of
// several cases. The switch is taken to be exhaustive.
func endsSwitch(branch ir.Branch) bool {
	misses := func(b ir.Branch) bool { return !b.Holds && b.Test.Is("==") && b.Test.Arg(1).Op == digest.Const }
	if !misses(branch) || branch.Test.Arg(0).Type() == "" {
		return false
	}
	for earlier := range branch.Test.Func.Controls(branch.From) {
		return misses(earlier) && earlier.Test.Arg(0) == branch.Test.Arg(0)
	}
	return false
}

func mayBeEmpty(o Origin) bool {
	switch o.Kind {
	case Literal, Ingredient:
		return false
	case Made:
		if o.Instr.Op == digest.Compute {
			return !slices.ContainsFunc(o.Instr.Operands(), func(part ir.Instr) bool {
				return part.Op == digest.Const && !part.IsZero() || part.Is("+")
			})
		}
		return !ir.Is[catalog.Print](o.Instr.Library())
	}
	return true
}

// mayRun rules out a block behind a branch that the context rules out.
func (s *search) mayRun(block ir.Block, mode Mode) bool {
	for branch := range s.frame.Func.Controls(block) {
		if mode&Presence != 0 && !s.mayHold(branch) || mode&Types != 0 && !s.mayBeNil(branch) {
			return false
		}
	}
	return true
}

// mayBeNil rules out the branch that gives a default to an interface or function value which
// the context has set.
func (s *search) mayBeNil(branch ir.Branch) bool {
	tested, empty, _ := branch.Emptiness()
	if !empty || tested.Class != digest.Dynamic && tested.Class != digest.Function {
		return true
	}
	origins := s.tracer.bounded(s.frame, query{
		value: tested.Ref, at: endOf(branch.From), want: want{mode: Types | Near},
	})
	return len(origins) == 0 || slices.ContainsFunc(origins, func(o Origin) bool {
		return !o.isWired() || o.Frame.Detached()
	})
}

// mayHold rules out a branch on a flag, or on a comparison with a constant, to
// which the context gives the other value.
func (s *search) mayHold(branch ir.Branch) bool {
	tested, holds := branch.Test, func(o Origin) bool { return o.Kind == Literal }
	if test := branch.Test; test.Is("==", "!=") && test.Arg(1).Op == digest.Const {
		tested = test.Arg(0)
		holds = func(o Origin) bool {
			equal := o.Kind == Literal && o.Instr.Text() == test.Arg(1).Text() ||
				o.Kind == Empty && test.Arg(1).IsZero()
			return equal == test.Is("==")
		}
	}
	if tested.Op != digest.Param && tested.Op != digest.Load || tested.Class > digest.Text || isState(tested) {
		return true
	}
	origins := s.tracer.bounded(s.frame, query{
		value: tested.Ref, at: endOf(branch.From), want: want{mode: ByName | Near | Constant},
	})
	return len(origins) == 0 || slices.ContainsFunc(origins, func(o Origin) bool {
		return o.Kind != Literal && o.Kind != Empty || o.Frame.Detached() || holds(o) == branch.Holds
	})
}

// isState reports whether v is read from a field that functions keep changing, unlike a
// setting, which gets its value where its struct is made or from an option.
func isState(v ir.Instr) bool {
	if v.Op != digest.Load || v.Arg(0).Op != digest.Field {
		return false
	}
	return slices.ContainsFunc(v.Func.Program.Stores(v.Arg(0).Symbol()), func(store ir.Instr) bool {
		root, _ := store.Arg(0).Place()
		return root.Op != digest.Alloc && !store.Func.Closure && store.Arg(1).Op != digest.Param
	})
}

// decided follows a number that chooses between the values of a phi, as in
// "if attempt > 0".
func (s *search) decided(phi ir.Instr, g goal) {
	if g.mode&(Deep|deciding) != Deep || phi.Class != digest.Text {
		return
	}
	fn, block := phi.Func, phi.Block()
	for _, pred := range fn.Blocks[block].Preds {
		for branch := range fn.Controls(pred) {
			if test := branch.Test; !fn.Dominates(branch.To, block) && !fn.Dominates(block, pred) &&
				test.Op == digest.Compute && test.Arg(0).Class == digest.Number && test.Arg(1).Op == digest.Const &&
				!leavesLoop(branch) {
				s.follow(test.Arg(0), g.derived(test).with(deciding))
			} else if tellsAttempt(test) && !fn.Dominates(branch.To, block) {
				s.follow(test, g.derived(test).with(deciding))
			}
			break
		}
	}
}

func leavesLoop(branch ir.Branch) bool {
	return slices.ContainsFunc(branch.Test.Loops(), func(l *ir.Loop) bool {
		return !l.Has(branch.To) || !l.Has(branch.Other)
	})
}
