package guard

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/sqltext"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A fact is what is known of a value on one way through the code. The zero fact
// is that nothing is.
type fact struct {
	truth   truth
	text    string  // the constant or sentinel error that it is, if it is not zero
	verdict verdict // it is the result of a guard, and tells this when read
	flag    flag
}

// A flag says that a statement answers with a column of one row.
type flag struct {
	set, loser bool // if loser is set, it is true for the loser
	at         uint8
}

func flagOf(s sqltext.Statement) flag { return flag{s.Flag, s.FlagsLoser, uint8(s.FlagAt)} }

type truth uint8

const (
	unknown truth = iota
	zero          // nil, false, 0 or empty
	nonzero
	blank // a struct, or a pointer to one, whose fields are zero unless they have facts
)

type verdict uint8

const (
	undecided verdict = iota
	won
	lost
	failed
)

func boolean(b bool) fact {
	if b {
		return fact{truth: nonzero}
	}
	return fact{truth: zero}
}

func constant(v ir.Instr) fact {
	switch {
	case v.IsZero() && v.Class == digest.Struct:
		return fact{truth: blank}
	case v.IsZero() || v.Class == digest.Bool:
		return boolean(!v.IsZero())
	}
	return fact{truth: nonzero, text: v.Text()}
}

// A slot is a value or a part of one. Across a call, root is a parameter's
// index or one of the constants below.
type slot struct {
	root digest.Ref
	path *ir.Path
}

const (
	captured    digest.Ref = -1 // a variable that closures share; the path starts with its name
	firstResult digest.Ref = -2 // further results count down
)

type binding struct {
	slot
	fact
}

// facts is a short list that is never changed in place.
type facts []binding

func slotOf(v ir.Instr) slot {
	root, path := v.Place()
	if name := root.Symbol(); name != "" && (root.Op == digest.Alloc || root.Op == digest.Free) {
		return slot{captured, v.Func.Program.Path(ir.Selector{Name: string(name)}, path)}
	}
	return slot{root.Ref, path}
}

// holds reports whether part is s or lies within it, and the path from s to it.
func (s slot) holds(part slot) (*ir.Path, bool) {
	if s.root != part.root {
		return nil, false
	}
	overlap, ok := ir.Overlaps(s.path, part.path)
	return overlap.Rest, ok && overlap.Covers
}

func (fs facts) at(s slot) fact {
	var outer *binding
	for i, b := range fs {
		if b.slot == s {
			return b.fact
		}
		if _, ok := b.holds(s); ok && (outer == nil || b.path.Length() > outer.path.Length()) {
			outer = &fs[i]
		}
	}
	switch {
	case outer == nil:
		return fact{}
	case outer.truth == blank:
		return fact{truth: zero}
	}
	return fact{verdict: outer.verdict, flag: outer.flag}
}

// of returns what is known of the value v.
func (fs facts) of(v ir.Instr) fact {
	switch {
	case v.Op == digest.Const:
		return constant(v)
	case v.Op == digest.Make && v.Class == digest.Slice && v.Has(digest.Zero):
		return fact{truth: zero}
	case v.Op == digest.Load && v.Class == digest.Error && v.Arg(0).Op == digest.Global:
		return fact{truth: nonzero, text: string(v.Arg(0).Symbol())}
	case v.Op == digest.Box && v.Class == digest.Error, v.Op == digest.Closure:
		return fact{truth: nonzero}
	case v.Op == digest.Same && v.Has(digest.Partial) && v.Class == digest.Slice:
		return fact{}
	}
	var f fact
	if len(fs) > 0 {
		if part, ok := asked(v); ok {
			return fs.at(part)
		}
		f = fs.at(slotOf(v))
	}
	if v.Unboxed().Op.IsAddress() && f.truth != blank {
		return fact{truth: nonzero}
	}
	return f
}

// parts returns the facts of v and of all within it, relative to v.
func (fs facts) parts(v ir.Instr) facts {
	var parts facts
	if f := fs.of(v); f != (fact{}) {
		parts = facts{{fact: f}}
	}
	if len(fs) > 0 {
		parts = append(parts, fs.inside(slotOf(v))...)
	}
	return parts
}

func (fs facts) inside(s slot) facts {
	var parts facts
	for _, b := range fs {
		if rest, ok := s.holds(b.slot); ok && rest != nil {
			parts = append(parts, binding{slot{path: rest}, b.fact})
		}
	}
	return parts
}

// put replaces what is known of s by parts, which are relative to it.
func (fs facts) put(p *ir.Program, s slot, parts ...binding) facts {
	fs = fs.without(func(b binding) bool {
		_, ok := s.holds(b.slot)
		return ok
	})
	if s.path != nil && fs.at(s) != (fact{}) && (len(parts) == 0 || parts[0].path != nil) {
		parts = append(facts{{}}, parts...) // so that it is no longer taken from the struct around it
	} else if len(parts) == 1 && parts[0] == (binding{}) && fs.at(s) == (fact{}) {
		return fs
	}
	fs = slices.Clip(fs)
	for _, part := range parts {
		fs = append(fs, binding{slot{s.root, p.Join(s.path, part.path)}, part.fact})
	}
	return fs
}

// set is put for a value with no parts.
func (fs facts) set(v ir.Instr, f fact) facts {
	return fs.put(v.Func.Program, slot{root: v.Ref}, binding{fact: f})
}

func (fs facts) without(drop func(binding) bool) facts {
	if !slices.ContainsFunc(fs, drop) {
		return fs
	}
	return slices.DeleteFunc(slices.Clone(fs), drop)
}

// implied reports whether everything that fs knows, other knows too.
func (fs facts) implied(other facts) bool {
	for _, b := range fs {
		if b.fact != (fact{}) && !slices.Contains(other, b) && other.at(b.slot) != b.fact {
			return false
		}
	}
	for _, b := range other { // a part that differs from the struct around it
		if b.path != nil && !slices.Contains(fs, b) {
			if own := fs.at(b.slot); own != (fact{}) && own != b.fact {
				return false
			}
		}
	}
	return true
}

// either returns the facts that hold exactly if fs or other does: those of two ways
// that differ only in whether one value is zero.
func (fs facts) either(other facts) (facts, bool) {
	if len(fs) != len(other) {
		return nil, false
	}
	differing := -1
	for i, b := range fs {
		if slices.Contains(other, b) {
			continue
		}
		opposite := binding{b.slot, boolean(b.truth == zero)}
		if differing >= 0 || b.path != nil || b.fact != boolean(b.truth != zero) || !slices.Contains(other, opposite) {
			return nil, false
		}
		differing = i
	}
	if differing < 0 {
		return nil, false
	}
	return slices.Delete(slices.Clone(fs), differing, differing+1), true
}

// common returns what both know.
func (fs facts) common(other facts) facts {
	differs := func(b binding) bool { return !slices.Contains(fs, b) || !slices.Contains(other, b) }
	all := slices.Concat(fs, other)
	return fs.without(func(b binding) bool {
		return slices.ContainsFunc(all, func(part binding) bool {
			_, within := b.holds(part.slot)
			return within && differs(part)
		})
	})
}
