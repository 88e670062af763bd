package value

import (
	"iter"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// What a library's call does may depend on an option that was given long before:
//
//	reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "billing"})
//	...
//	msg, err := reader.ReadMessage(ctx)
//
// An option reaches a call if the call that gives it made one of that call's inputs,
// or an input of what made one, or was made on such an object.

// A Certainty says on how many of the ways to a call something is so.
type Certainty uint8

// The certainties.
const (
	Never Certainty = iota
	Sometimes
	Always
)

// Option returns how surely the named option reaches a library call. The empty name never does.
func (t *Tracer) Option(f *Frame, call *ir.Edge, name string) Certainty {
	if name == "" || call == nil || len(t.giving(name)) == 0 {
		return Never
	}
	return (&optionSearch{Tracer: t, name: name, seen: map[Location]Certainty{}}).at(f, call)
}

// Settings returns the calls that give the named option to a library call, each with
// the first condition of its setting.
func (t *Tracer) Settings(f *Frame, call *ir.Edge, name string) iter.Seq2[Location, catalog.Condition] {
	s := &optionSearch{Tracer: t, name: name, seen: map[Location]Certainty{}}
	if call != nil && len(t.giving(name)) > 0 {
		s.at(f, call)
	}
	return func(yield func(Location, catalog.Condition) bool) {
		for _, l := range s.givers {
			if setting, ok := settingOf(l.Instr.Library(), name); ok && !yield(l, setting.AnyOf[0]) {
				return
			}
		}
	}
}

// giving returns the calls that may give an option.
func (t *Tracer) giving(name string) []*ir.Edge {
	calls, ok := t.options[name]
	if !ok {
		calls = t.Program.External(func(e *ir.Edge) bool {
			option, _ := ir.Role[catalog.Option](e)
			_, sets := settingOf(e, name)
			return sets || option.Name == name
		})
		t.options[name] = calls
	}
	return calls
}

func settingOf(e *ir.Edge, name string) (catalog.Setting, bool) {
	for _, setting := range e.Site.Func.Program.Catalog.Settings(e.Symbol) {
		if setting.Name == name {
			return setting, true
		}
	}
	return catalog.Setting{}, false
}

type optionSearch struct {
	*Tracer
	name   string
	seen   map[Location]Certainty
	givers []Location
}

// at returns whether a call gives the option, or is given it.
func (s *optionSearch) at(f *Frame, call *ir.Edge) Certainty {
	key := Location{Instr: call.Site, Frame: f}
	found, ok := s.seen[key]
	if ok {
		return found
	}
	s.seen[key] = Never
	if s.gives(f, call) {
		found, s.givers = Always, append(s.givers, key)
	}
	_, decides := settingOf(call, s.name)
	for _, input := range slices.Backward(call.Inputs()) {
		// A call that decides the option undoes what an earlier one did to the same object.
		replaced := decides && input.Type() == call.Site.Type()
		if found < Always && !replaced && mayHoldOption(input) {
			found = max(found, s.in(f, input, call.Site))
		}
		// So does the last of several arguments that decide it.
		if maker := input.Unboxed().Library(); maker != nil {
			if _, last := settingOf(maker, s.name); last {
				break
			}
		}
	}
	s.seen[key] = found
	return found
}

func (s *optionSearch) gives(f *Frame, call *ir.Edge) bool {
	setting, ok := settingOf(call, s.name)
	if !ok {
		option, _ := ir.Role[catalog.Option](call)
		return option.Name == s.name
	}
	return setting.On(func(c catalog.Condition) bool { return s.Holds(f, call, c) })
}

func mayHoldOption(v ir.Instr) bool {
	isHandle := v.Class == digest.Number && v.Type() != "" // as the ID of a lease is
	return v.Op != digest.Const && (v.Class >= digest.Text || isHandle) && !catalog.IsContext(v.Type())
}

// in returns whether a value carries the option, whichever of its origins it has.
func (s *optionSearch) in(f *Frame, v, at ir.Instr) Certainty {
	if v.Class == digest.Slice {
		return s.inList(f, v, at)
	}
	least, most := Always, Never
	for _, o := range withoutZeros(s.Trace(f, v, nil, at, 0)) {
		found := s.from(o)
		least, most = min(least, found), max(most, found)
	}
	if least == Always {
		return most
	}
	return min(most, Sometimes)
}

// inList returns whether some element of a list carries the option. One that a
// helper adds is taken to be added every time.
func (s *optionSearch) inList(f *Frame, list, at ir.Instr) (found Certainty) {
	for _, o := range s.Trace(f, list, s.Program.Path(ir.Selector{Kind: ir.ByAny}, nil), at, 0) {
		one := s.from(o)
		if o.Frame == f && !o.Anchor().Dominates(at) {
			one = min(one, Sometimes)
		}
		found = max(found, one)
	}
	return found
}

func (s *optionSearch) from(o Origin) (found Certainty) {
	maker := o.Instr.Library()
	if maker == nil {
		return Never
	}
	found = s.at(o.Context(), maker)
	for _, setter := range s.calledOn(o, s.giving(s.name)) {
		if s.gives(setter.Frame, setter.Instr.Library()) {
			return Always
		}
	}
	return found
}

// calledOn returns those of some calls whose receiver may be the object that o makes,
// wherever they are and without regard to their order.
func (t *Tracer) calledOn(o Origin, calls []*ir.Edge) []Location {
	var found []Location
	for _, e := range calls {
		object := e.Receiver()
		if !object.Valid() || e.Site.Library() != e {
			continue
		}
		// Setters return their receiver, so that they can be chained.
		for link := object.Library(); link != nil && link.Receiver().Valid(); link = object.Library() {
			if link.Receiver().Type() != object.Type() {
				break
			}
			object = link.Receiver()
		}
		f := t.AnyCall(e.Site.Func)
		if e.Site.Func == o.Instr.Func {
			f = o.Context()
		}
		if slices.ContainsFunc(t.Trace(f, object, nil, e.Site, 0), func(held Origin) bool {
			return held.Instr == o.Instr
		}) {
			found = append(found, Location{Instr: e.Site, Frame: f})
		}
	}
	return found
}

// Holds reports whether a catalog's condition visibly holds of a library call.
func (t *Tracer) Holds(f *Frame, call *ir.Edge, c catalog.Condition) bool {
	return t.HoldsOf(f, call.Operand(c.Of), call.Site, c)
}

// HoldsOf is Holds for the value v in place of the condition's operand.
func (t *Tracer) HoldsOf(f *Frame, v, at ir.Instr, c catalog.Condition) bool {
	path := t.FieldPath(c.Field)
	if c.Match == catalog.Possible {
		return slices.ContainsFunc(t.Trace(f, v, path, at, Presence|ByName), Origin.IsSet)
	}
	if c.Match == catalog.Present || c.Match == catalog.Steady {
		origins := t.Trace(f, v, path, at, Presence|ByName)
		present := len(origins) > 0 && !slices.ContainsFunc(origins, Origin.IsEmpty)
		return present && (c.Match == catalog.Present || !slices.ContainsFunc(t.Trace(f, v, path, at, Deep),
			Origin.Unstable))
	}
	texts := t.Texts(f, v, path, at)
	return len(texts) > 0 && !slices.ContainsFunc(texts, func(text Text) bool {
		if c.Match == catalog.Equals {
			return text.With("?") != c.Text
		}
		return !text.Contains(c.Text)
	})
}

// FieldPath returns the path that the catalog spells as "RetryPolicy.MaximumAttempts",
// in which "*" stands for any element of a list.
func (t *Tracer) FieldPath(fields string) (path *ir.Path) {
	if fields == "" {
		return nil
	}
	for _, name := range slices.Backward(strings.Split(fields, ".")) {
		step := ir.Selector{Name: name}
		if name == catalog.Wildcard {
			step = ir.Selector{Kind: ir.ByAny}
		}
		path = t.Program.Path(step, path)
	}
	return path
}

// Unstable reports whether o is seen to be made anew when its code runs again.
func (o Origin) Unstable() bool {
	return o.Kind == Ingredient && o.Ingredient.Unstable() && o.Mode&(Widened|Recorded) == 0
}
