package value

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A question grows as it goes up: a store's db is a service's store.db, and a
// handler's service.store.db. Services that hold one another give such a path for
// every walk through them, and nearly all have one answer. So a function that puts a
// field in front of a path does not ask its caller if the caller cannot matter. It
// asks what the whole program stores in that field.
//
// Where the caller may matter, a path may branch only so often. Beyond that the whole
// program answers all the same, and its answer is marked as Widened.

// MaxBranches is how many ways, besides one, may lead through fields to one part of a value.
const MaxBranches = 32

// shortcut leaves a goal to the stores of a field that this function has put in
// front of its path, and reports whether it has.
func (s *search) shortcut(g goal) bool {
	var added []*ir.Path
	for path := g.path; path != nil && !s.asked.HasSuffix(path); path = path.Rest {
		added = append(added, path)
	}
	for _, path := range slices.Backward(added) {
		if !s.isLink(path, g.mode) {
			continue
		}
		switch {
		case s.frame.root == blind:
		case g.mode&Constant != 0: // it counts as a constant only if all values agree, which needs no mark
		case path.Class.Shared() && s.tracer.uniform(s.frame, path.Owner.Member(path.Name), g.of(path.Rest)):
		case s.tracer.branching.admits(path):
			continue
		default:
			g.mode |= Widened
		}
		// A struct within another may be filled in where its owner is out of sight.
		for path.Class == digest.Struct && path.Rest != nil && path.Rest.Kind == ir.ByField &&
			s.program.Owns(path.Rest.Owner) {
			path = path.Rest
		}
		s.variable(path.Owner.Member(path.Name), s.frame.Func.Instr(0), g.part(path.Rest))
		return true
	}
	return false
}

// isLink reports whether a path starts with a field of the user's that leads to
// another object, and goes on far enough to be about that object's own wiring. Data
// is followed further, since it matters on which path it was made.
func (s *search) isLink(path *ir.Path, mode Mode) bool {
	isOwn := func(step ir.Selector) bool { return step.Kind <= ir.ByCapture && s.program.Owns(step.Owner) }
	if path.Kind != ir.ByField || !path.Class.Shared() && path.Class != digest.Struct || !isOwn(path.Selector) {
		return false
	}
	needed := 1
	if mode&(Deep|Presence|ByName) != 0 {
		needed = 2
	}
	for rest := path.Rest; rest != nil && needed > 0; rest = rest.Rest {
		if isOwn(rest.Selector) {
			needed--
		}
	}
	return needed == 0
}

// uniform reports whether a part of a field is the same in every value that has the field.
func (t *Tracer) uniform(f *Frame, field digest.Symbol, w want) bool {
	q := shared{kind: inHolder, holder: field, want: w}
	same, known := t.uniforms[q]
	if !known {
		whole := t.reach(f, shared{kind: inHolder, holder: field, want: want{mode: bare}})
		same = t.isSingleton(whole) || w.mode&(Deep|Presence|ByName) == 0 && isOneThing(t.reach(f, q)) ||
			w.mode&^filled == 0 && t.arePools(t.reach(f, q))
		t.uniforms[q] = same
	}
	return same
}

// isSingleton reports whether origins are all one object, which the program makes once.
func (t *Tracer) isSingleton(origins []Origin) bool {
	origins = slices.DeleteFunc(slices.Clone(origins), Origin.IsEmpty)
	if len(origins) != 1 || origins[0].Kind != Made {
		return false
	}
	seen := map[*ir.Func]bool{}
	for at := origins[0].Anchor(); len(at.Loops()) == 0 && !seen[at.Func]; at = at.Func.Callers[0].Site {
		t.Solver.Spend(1)
		if seen[at.Func] = true; len(at.Func.Callers) != 1 {
			return len(at.Func.Callers) == 0
		}
		if runner, _ := ir.Role[catalog.Callback](at.Func.Callers[0].Runner); runner.Scope != 0 {
			return false
		}
	}
	return false
}

// arePools reports whether origins are all clients that libraries make and that hold no
// state of a payment's: no transaction, no session and no Stripe account. Which pool a
// statement runs on changes nothing.
func (t *Tracer) arePools(origins []Origin) bool {
	return !slices.ContainsFunc(origins, func(o Origin) bool {
		call := o.Instr.Library()
		if call == nil || o.Kind == Unknown {
			return true
		}
		handle, known := ir.RoleOf[catalog.Handle](t.Program, o.Instr.Type())
		return o.Instr.Class < digest.Pointer || known && handle.Kind != catalog.Pool || ir.Is[catalog.Handle](call) ||
			ir.Is[catalog.Begin](call) || ir.Is[catalog.Callback](call) || ir.Is[catalog.Clause](call) ||
			ir.Is[catalog.Setting](call) || catalog.IsStripe(call.Symbol.Package())
	})
}

// isOneThing reports whether origins leave no choice of function, type or maker.
func isOneThing(origins []Origin) bool {
	var first *Origin
	for i, o := range origins {
		switch {
		case o.IsEmpty() && o.Mode&Types != 0: // a call through nil has no target
		case o.Kind == Unknown:
			return false
		case first == nil:
			first = &origins[i]
		case o.Opaque() && first.Opaque() && o.Mode&Types != 0:
		case o.Instr != first.Instr && (o.Kind != Concrete || o.Instr.Symbol() != first.Instr.Symbol()):
			return false
		}
	}
	return true
}

// A branching counts the ways that lead through fields to each part of a value.
type branching struct {
	admitted, extended map[*ir.Path]bool
	forks              map[*ir.Path]int // by the last field of the path
}

func newBranching() branching {
	return branching{map[*ir.Path]bool{}, map[*ir.Path]bool{}, map[*ir.Path]int{}}
}

// admits reports whether there is room for a path, as a way to what its rest leads to.
// The first way is free, so a stack of decorators can be of any height.
func (b branching) admits(path *ir.Path) bool {
	if b.admitted[path] {
		return true
	}
	// A struct that leads back to itself through pointers is a graph, and no stack.
	if path.Class == digest.Pointer && path.Rest.Any(func(step ir.Selector) bool { return step.Owner == path.Owner }) {
		return false
	}
	end := path.Rest
	for rest := end; rest != nil; rest = rest.Rest {
		if rest.Kind <= ir.ByCapture {
			end = rest
		}
	}
	if b.extended[path.Rest] {
		if b.forks[end] == MaxBranches {
			return false
		}
		b.forks[end]++
	}
	b.extended[path.Rest], b.admitted[path] = true, true
	return true
}
