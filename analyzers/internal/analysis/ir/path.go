package ir

import (
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A Path leads from a value to a part of it, through fields and elements. Paths
// are interned, so equal paths are the same pointer; nil is the whole value.
type Path struct {
	Selector
	Rest *Path
	Len  int
}

// A Selector is one step of a Path.
type Selector struct {
	Kind  SelectorKind
	Name  string
	Owner digest.Symbol // the struct or closure that has the field, if it is known
	Class digest.Class  // of a field
	Index digest.Ref    // of a captured variable, or the value that is the key
}

// A SelectorKind says how a Selector picks.
type SelectorKind uint8

// The kinds of selector. Those from ByKey on pick elements.
const (
	ByField    SelectorKind = iota
	ByCapture               // the variable Index of the closure Owner
	ByColumn                // the field or key that an object mapper takes the lower-case column Name from
	ByPosition              // the column number Index of a row that a statement returns
	ByKey                   // the constant key or index Name
	ByContext               // the context value whose key is Name
	ByValue                 // the key that the instruction Index yields
	ByAny                   // some element
	ByFold                  // the constant key Name, in any letter case
	ByWord                  // any constant key that has the lower-case Name in it
)

// Path returns the path that takes s and then rest.
func (p *Program) Path(s Selector, rest *Path) *Path {
	key := Path{Selector: s, Rest: rest, Len: rest.Length() + 1}
	path := p.paths[key]
	if path == nil {
		path = new(key)
		p.paths[key] = path
	}
	return path
}

// Fields returns the path through the named fields, and then rest.
func (p *Program) Fields(rest *Path, names ...string) *Path {
	if len(names) == 0 {
		return rest
	}
	name := names[0][strings.LastIndexByte(names[0], '.')+1:]
	return p.Path(Selector{Name: name}, p.Fields(rest, names[1:]...))
}

// Join returns the path that takes first and then rest.
func (p *Program) Join(first, rest *Path) *Path {
	if first == nil || rest == nil {
		if first == nil {
			return rest
		}
		return first
	}
	return p.Path(first.Selector, p.Join(first.Rest, rest))
}

// Portable forgets the keys of a path that mean something in one function only.
func (p *Program) Portable(path *Path) *Path {
	if !path.Any(func(s Selector) bool { return s.Kind == ByValue }) {
		return path
	}
	s := path.Selector
	if s.Kind == ByValue {
		s = Selector{Kind: ByAny}
	}
	return p.Path(s, p.Portable(path.Rest))
}

// Length returns the number of steps.
func (path *Path) Length() int {
	if path == nil {
		return 0
	}
	return path.Len
}

// Last returns the final step, or the zero Selector.
func (path *Path) Last() Selector {
	var last Selector
	for ; path != nil; path = path.Rest {
		last = path.Selector
	}
	return last
}

// HasSuffix reports whether path ends in the steps of another, which is not nil.
func (path *Path) HasSuffix(suffix *Path) bool {
	for path.Length() > suffix.Len {
		path = path.Rest
	}
	return path == suffix
}

// Any reports whether some step satisfies want.
func (path *Path) Any(want func(Selector) bool) bool {
	return path != nil && (want(path.Selector) || path.Rest.Any(want))
}

// IsElement reports whether s picks an element.
func (s Selector) IsElement() bool { return s.Kind >= ByKey }

// StartsWithElement reports whether the first step picks an element.
func (path *Path) StartsWithElement() bool { return path != nil && path.IsElement() }

// An Overlap says how what is written relates to what is read.
type Overlap struct {
	Covers  bool  // the write is to all of what is read, and perhaps more
	Certain bool  // the two pick the same elements for sure
	Rest    *Path // from the start of the write to what is read, if it Covers
}

// Overlaps compares a written path with a read one, from the same value.
func Overlaps(written, read *Path) (Overlap, bool) {
	certain := true
	for ; written != nil && read != nil; written, read = written.Rest, read.Rest {
		may, must := written.matches(read.Selector)
		if !may {
			return Overlap{}, false
		}
		certain = certain && must
	}
	return Overlap{Covers: written == nil, Certain: certain, Rest: read}, true
}

func (s Selector) matches(read Selector) (may, must bool) {
	switch {
	case read.Kind == ByColumn:
		must = strings.EqualFold(s.Name, read.Name) || strings.EqualFold(s.Name, strings.ReplaceAll(read.Name, "_", ""))
	case read.Kind == ByFold:
		must = s.Kind == ByKey && strings.EqualFold(s.Name, read.Name)
	case read.Kind == ByWord:
		must = s.Kind == ByKey && strings.Contains(strings.ToLower(s.Name), read.Name)
	case s.IsElement() && read.IsElement() && (s.Kind >= ByValue || read.Kind >= ByValue):
		return true, s.Kind == ByValue && s == read
	default:
		must = s.Kind == read.Kind && s.Name == read.Name && s.Index == read.Index
	}
	return must, must
}

// KeySelector returns the step to the element at key.
func KeySelector(key Instr) Selector {
	if bare := key.Unboxed(); bare.Op == digest.Const {
		return Selector{Kind: ByKey, Name: bare.Text()}
	}
	return Selector{Kind: ByValue, Index: key.Ref}
}

// ContextSelector returns the step to the context value at key. Such keys are
// told apart by their type, or by the variable that holds them.
func ContextSelector(key Instr) Selector {
	name := string(key.Symbol())
	switch bare := key.Unboxed(); {
	case bare.Op == digest.Const:
		name = string(bare.Type()) + " " + bare.Text()
	case bare.Holder().Valid():
		name = string(bare.Holder().Symbol())
	}
	return Selector{Kind: ByContext, Name: name}
}

// Within returns the value that in is a part or an alias of, and the path from
// that value to in's part rest. A Load of a plain value is a copy, and no alias.
func (in Instr) Within(rest *Path) (outer Instr, path *Path, ok bool) {
	p := in.Func.Program
	switch in.Op {
	case digest.Field:
		_, _, name := in.Symbol().Split()
		return in.Arg(0), p.Path(Selector{Name: name, Owner: in.Symbol().Owner(), Class: in.Class}, rest), true
	case digest.Element:
		return in.Arg(0), p.Path(KeySelector(in.Arg(1)), rest), true
	case digest.Load:
		return in.Arg(0), rest, in.Class.Shared()
	case digest.Same:
		switch {
		case rest == nil:
		case in.Has(digest.Retyped):
			rest = p.Path(Selector{Name: rest.Name, Class: rest.Class}, rest.Rest)
		case in.Has(digest.Partial) && rest.StartsWithElement():
			rest = p.Path(Selector{Kind: ByAny}, rest.Rest)
		}
		return in.Arg(0), rest, true
	case digest.Box:
		if rest != nil && rest.Kind == ByField && rest.Owner == "" && rest.Name == in.Symbol().Name() {
			rest = rest.Rest // the embedded struct itself stands in for one that embeds it
		}
		return in.Arg(0), rest, true
	case digest.Call, digest.Invoke:
		call := in.Library()
		if role, ok := Role[catalog.Copy](call); ok && !role.Rest {
			from := call.Operand(role.From)
			if role.Field != "" {
				rest = p.Fields(rest, role.Field)
			} else if in.Op == digest.Invoke && in.Class == digest.Pointer && role.From == catalog.Receiver {
				// Behind an interface the receiver is a struct that embeds the result's type.
				rest = p.Fields(rest, in.Type().Name())
			}
			return from, rest, from.Valid()
		}
		if inner := call.Wrapped(); inner.Valid() {
			return inner, rest, true
		}
	}
	return Instr{}, nil, false
}

// Place returns the outermost value that in is part of, and the path from it to in.
func (in Instr) Place() (root Instr, path *Path) {
	for {
		outer, longer, ok := in.Within(path)
		if !ok {
			return in, path
		}
		in, path = outer, longer
	}
}

// Source is Place for the variable that in was loaded from, if it was.
func (in Instr) Source() (root Instr, path *Path) {
	root, path = in.Place()
	for root.Op == digest.Load {
		outer, longer := root.Arg(0).Place()
		root, path = outer, in.Func.Program.Join(longer, path)
	}
	return root, path
}

// SameSource reports whether in and other are, or are read from, the same variable.
func (in Instr) SameSource(other Instr) bool {
	root, path := in.Source()
	otherRoot, otherPath := other.Source()
	return root == otherRoot && path == otherPath
}

// Equal reports whether two values of one function are computed in the same way
// from the same variables. Calls of functions with no arguments never are.
func (in Instr) Equal(other Instr) bool {
	switch {
	case in == other, in.Op == digest.Load && other.Op == digest.Load && in.SameSource(other):
		return true
	case in.Op != other.Op || in.Op == digest.Phi || in.Text() != other.Text() || in.Symbol() != other.Symbol():
		return false
	}
	pure := in.Op == digest.Const || in.Op == digest.Global || len(in.Args) > 0
	return pure && in.Index == other.Index && slices.EqualFunc(in.Operands(), other.Operands(), Instr.Equal)
}
