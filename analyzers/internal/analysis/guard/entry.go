package guard

import (
	"fmt"
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// An Entry is what is known of a function's parameters and captured variables when
// it is called. Entries are interned; nil is that nothing is known.
type Entry struct{ facts facts }

func (e *Entry) known() facts {
	if e == nil {
		return nil
	}
	return e.facts
}

// MaxEntries is how many different entries a function is run with. Further calls
// run it with nothing known.
const MaxEntries = 64

func (s *Simulator) admit(fn *ir.Func, entry *Entry) bool {
	if entry == nil || s.inputs[fn][entry] {
		return true
	}
	if s.inputs[fn] == nil {
		s.inputs[fn] = map[*Entry]bool{}
	}
	if len(s.inputs[fn]) == MaxEntries {
		return false
	}
	s.inputs[fn][entry] = true
	return true
}

// passed returns what e's target knows on entry.
func (s *Simulator) passed(fs facts, e *ir.Edge) *Entry {
	var known facts
	for i := range e.Func.Params() {
		arg, param := e.Passes(i), e.Func.Instr(digest.Ref(i))
		if !arg.Valid() || arg.Unboxed().Op.IsAddress() || arg.Op == digest.Closure ||
			arg.Op == digest.Const && !decides(param) {
			continue
		}
		for _, part := range fs.parts(arg) {
			whole := part.path == nil || part.path.Last().Class == digest.Bool
			if part.verdict != undecided || part.truth != blank && whole {
				known = append(known, binding{slot{param.Ref, part.path}, part.fact})
			}
		}
	}
	if runsClosure(e.Site) && e.Func.Closure || e.Kind == ir.Callback || passesClosure(e) {
		known = append(known, fs.without(func(b binding) bool {
			return b.root != captured || b.path.Rest != nil || b.truth == blank ||
				b.path.Name == string(ir.StoppedMarker)
		})...)
	}
	return s.intern(known)
}

func (s *Simulator) intern(known facts) *Entry {
	if len(known) == 0 {
		return nil
	}
	var key []byte
	for _, b := range known {
		key = fmt.Appendf(key, "%d %p %v;", b.root, b.path, b.fact)
	}
	if s.entries[string(key)] == nil {
		s.entries[string(key)] = &Entry{known}
	}
	return s.entries[string(key)]
}

func passesClosure(e *ir.Edge) bool {
	return slices.ContainsFunc(e.Arguments(), func(arg ir.Instr) bool { return arg.Class == digest.Function })
}

// decides reports whether a constant for param may settle a branch. Other
// constants are not passed, so that callers can share one run.
func decides(param ir.Instr) bool {
	comparedWithConstant := func(user ir.Instr) bool { return user.Is("==", "!=") && user.Arg(1).Op == digest.Const }
	return param.Class == digest.Bool || param.Class == digest.Error ||
		slices.ContainsFunc(param.Users(), comparedWithConstant)
}
