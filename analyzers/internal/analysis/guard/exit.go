package guard

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// leave records the states at a return, with their facts renamed for a caller.
func (r *runner) leave(ret ir.Instr, states []state) {
	if r.extent != nil {
		r.conclude(Continuation{}, states...)
		return
	}
	fn := ret.Func
	for _, st := range states {
		exit := st.facts.without(func(b binding) bool {
			if b.root == captured {
				return fn.Declares(digest.Symbol(b.path.Name))
			}
			return int(b.root) >= fn.Params() || !writesThrough(fn.Instr(b.root)) && !r.steersCaller(fn, b)
		})
		failing, untold := false, false
		for i, result := range ret.Operands() {
			if parts := st.facts.parts(result); len(parts) <= maxParts {
				exit = exit.put(r.program, slot{root: firstResult - digest.Ref(i)}, parts...)
			} else {
				if result.Unboxed().Op.IsAddress() {
					exit = exit.put(r.program, slot{
						root: firstResult - digest.Ref(i),
					}, binding{fact: fact{truth: nonzero}})
				}
				untold = true
			}
			failing = result.Class == digest.Error && st.facts.of(result).truth == nonzero
		}
		if failing = failing || reportsFailure(ret, st.facts); failing {
			err := slot{root: firstResult - digest.Ref(len(ret.Args)-1)}
			exit = exit.put(r.program, err, binding{fact: fact{truth: nonzero, text: exit.at(err).text}})
		}
		// An error tells the caller of a lost guard, whatever comes with it.
		st.blurred = st.blurred || untold && !failing && r.missedGuard(st)
		if isConstructor(ret) {
			st.doubt = nil
		}
		st.facts = exit
		// A transaction that is still open was leaked, and is no caller's concern,
		// unless this is a function that begins one for its caller.
		for _, e := range st.history {
			if e.Open() && (failing || r.commits) {
				st.history = st.history.Then(Event{
					Kind: RolledBack, Action: &Action{handle: handle{sources: []ir.Instr{e.Instr}}},
				})
			}
		}
		st.history = slices.DeleteFunc(st.history.summary(), r.undoesOwn)
		r.merge(&r.out.exits, st)
	}
}

// missedGuard reports whether st lacks a guard that its function takes on other ways.
func (r *runner) missedGuard(st state) bool {
	return slices.ContainsFunc(r.taken, func(family string) bool {
		won := func(e Event) bool { return e.Kind == Won && e.family() == family }
		return family != "" && !slices.ContainsFunc(st.history, won)
	})
}

// undoesOwn reports whether a release or a rollback that met nothing on its way was
// meant for what the function takes on other ways, as a deferred one is, and so is not
// for anything that a caller holds.
func (r *runner) undoesOwn(e Event) bool {
	return e.Kind != Won && e.Kind != Began && slices.Contains(r.taken, e.family())
}

// maxParts is how many parts of a result its caller is told of. One with more is mostly
// an object that a constructor has filled in. If it may tell that a guard was lost, the state is blurred.
const maxParts = 8

// reportsFailure takes "return nil, f()" for a failure when nothing else is known
// of the error, as Go's convention has it.
func reportsFailure(ret ir.Instr, fs facts) bool {
	if len(ret.Args) < 2 {
		return false
	}
	first, err := ret.Arg(0), ret.Arg(len(ret.Args)-1)
	return first.IsZero() && first.Class.Shared() && err.Class == digest.Error && err.Op.IsCall() &&
		fs.of(err).truth == unknown
}

// writesThrough reports whether facts of a parameter are of what it points to.
func writesThrough(param ir.Instr) bool {
	return param.Class == digest.Scalar || param.Class == digest.Dynamic && param.Type() == ""
}

// isConstructor reports whether ret is the only way out of its function, and returns a new
// object alone. Whatever could not be seen in there cannot stop the caller.
func isConstructor(ret ir.Instr) bool {
	return len(ret.Args) == 1 && ret.Arg(0).Unboxed().Op == digest.Alloc && !ret.Func.Any(func(in ir.Instr) bool {
		return in.Op == digest.Return && in != ret || in.Op.IsCall() && ir.Is[catalog.Exit](in.Library())
	})
}
