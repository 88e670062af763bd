package flow

import (
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/program"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// called follows a result of a call into everything that it may call.
func (s *search) called(call, result program.Instr, g goal) {
	q := query{value: returned}
	if result.Op == digest.Result {
		q.result = int(result.Index)
	}
	for _, e := range s.Targets(s.frame, call) {
		switch {
		case e.Kind == program.Direct && e.Func == nil:
			s.libraryResult(e, result, g)
		case e.Kind == program.Direct:
			s.descend(e, q, g, &summary{}, s.follow)
		case e.Kind == program.Callback && returnsLike(e.Func, q.result, result):
			s.descend(e, q, g, &summary{}, s.follow) // as a retry library hands back its callback's result
		}
	}
}

func returnsLike(fn *program.Func, index int, result program.Instr) bool {
	for ret := range fn.Each(digest.Return) {
		return index < len(ret.Args) && ret.Arg(index).Class == result.Class && ret.Arg(index).Type() == result.Type()
	}
	return false
}

// libraryResult follows the result of a function that has no visible body.
func (s *search) libraryResult(e *program.Edge, result program.Instr, g goal) {
	call := e.Site
	if role, ok := program.Role[catalog.Source](e); ok && role.Fills == 0 {
		if role.Kind == payment.MapOrder && (g.path != nil || g.mode&sorted != 0) {
			s.emit(Item, call, g)
		} else {
			s.ingredient(role.Kind, call, g)
		}
		return
	}
	if (result == call || result.Index == 0) && s.forwarded(e, g.when(call)) {
		return
	}
	if doesIO(e) || g.path != nil && g.path.Kind == program.ByContext {
		s.out.origins.addAll(s.elsewhere(g.want, false), g.trail)
		s.emit(Unknown, call, g)
		return
	}
	if g.mode&Derived == 0 || program.Is[catalog.Option](e) {
		s.emit(Made, call, g)
	}
	if g.mode&Deep != 0 && result.Class < digest.Pointer && !program.Is[catalog.Print](e) &&
		!slices.ContainsFunc(e.Inputs(), func(input program.Instr) bool { return input.Op != digest.Const }) {
		s.emit(Unknown, call, g.derived(call)) // from constants alone, it can only be fetching something
	}
	if program.Is[catalog.Sort](e) {
		g.mode |= sorted
	}
	// A part that the user declared is the same part of an input, as with a filter
	// over a list of structs. Fields stay apart.
	own := g.path.Any(func(step program.Selector) bool { return s.Program.Owns(step.Owner) })
	for _, input := range e.Inputs() {
		alike := g.path != nil && input.Type() == result.Type() && input.Class == result.Class
		if alike && (own || g.path.StartsWithElement()) || result.Class == digest.Function && input.Class == digest.Function {
			s.follow(input, g.when(call))
		} else if !own && g.mode&Deep != 0 {
			s.input(e, input, s.timed(e, g.derived(call)))
		}
	}
}

// forwarded follows a function that hands back a value that it was given.
func (s *search) forwarded(e *program.Edge, g goal) bool {
	if role, ok := program.Role[catalog.Copy](e); ok {
		if !role.Rest {
			s.follow(e.Operand(role.From), g)
			return true
		}
		choices := e.From(role.From)
		for i, choice := range choices {
			if i < len(choices)-1 {
				s.follow(choice, g.with(filled))
			} else {
				s.follow(choice, g)
			}
		}
		return true
	}
	if role, ok := getter(e); ok {
		key, receiver := e.Operand(role.Key), e.Receiver()
		switch {
		case !key.Valid():
			return false
		case receiver.Valid() && catalog.IsContext(receiver.Type()):
			s.follow(receiver, g.part(s.Program.Path(s.contextKey(s.frame, key, e.Site), g.path)))
		default:
			entry, known := s.entry(key, e.Site)
			if s.namedEntry(e.Site, entry, g) {
				break
			}
			if s.emit(Unknown, e.Site, g); known {
				s.follow(receiver, g.part(s.Program.Path(entry, g.path)).with(filled))
			}
		}
		return true
	}
	if role, ok := program.Role[catalog.With](e); ok {
		if g.path != nil && g.path.Selector == s.contextKey(s.frame, e.Operand(role.Key), e.Site) {
			s.follow(e.Operand(role.Value), g.part(g.path.Rest))
		} else {
			s.follow(e.Operand(role.Parent), g)
		}
		return true
	}
	return false
}

// getter returns e's Get role, or the one that its name and shape suggest. Without
// it, one entry of a request's bag of values would seem to be made of all the others.
func getter(e *program.Edge) (catalog.Get, bool) {
	if role, ok := program.Role[catalog.Get](e); ok {
		return role, true
	}
	args := e.Arguments()
	return catalog.Get{Key: catalog.Arg(0)},
		e.Receiver().Valid() && len(args) == 1 && args[0].Unboxed().Class == digest.Text && catalog.Gets(e.Symbol.Name()) && !doesIO(e)
}

// entry returns the step to an entry of a library's container, if its key is one
// constant in this context.
func (s *search) entry(key, at program.Instr) (program.Selector, bool) {
	if origins := s.Trace(s.frame, key, nil, at, 0); len(origins) == 1 && origins[0].Kind == Literal {
		return program.KeySelector(origins[0].Instr), true
	}
	return program.Selector{Kind: program.ByAny}, false
}

// doesIO reports whether the results of e come from outside the process. A
// context is taken as a sign of that, which errs towards silence.
func doesIO(e *program.Edge) bool {
	return e.Unseen || program.Is[catalog.External](e) || program.Is[catalog.Statement](e) || program.Is[catalog.Read](e) ||
		program.Is[catalog.Lookup](e) || program.Is[catalog.Delivery](e) || program.Is[catalog.Write](e) ||
		slices.ContainsFunc(e.Arguments(), func(arg program.Instr) bool { return catalog.IsContext(arg.Type()) })
}

// input follows an operand that a library function works into its output.
func (s *search) input(e *program.Edge, operand program.Instr, g goal) {
	if role, ok := program.Role[catalog.Print](e); ok && operand.Op == digest.Box {
		format := e.Operand(role.Format)
		if operand.Has(digest.Address) || format.Valid() && format.Op == digest.Const && strings.Contains(format.Text(), "%p") {
			s.ingredient(payment.Process, e.Site, g)
		}
		if fn := s.Program.Func(operand.Symbol().Member(catalog.StringMethod)); fn != nil {
			prints := program.Edge{Site: e.Site, Kind: program.Callback, Runner: e, Via: operand, On: operand.Symbol(), Symbol: fn.Symbol, Func: fn}
			s.descend(s.implied(prints), query{value: returned}, g, &summary{}, s.follow)
			return
		}
	}
	if program.Is[catalog.Marshal](e) {
		g.mode |= encoded
	}
	s.follow(operand, g)
}

// writtenByLibrary deals with a call that has no visible body and is given a
// way to what a task reads.
func (s *search) writtenByLibrary(e *program.Edge, w write, behind task) {
	is := func(o catalog.Operand) bool { return o != 0 && e.Operand(o) == w.through }
	if role, ok := program.Role[catalog.Put](e); ok && is(catalog.Receiver) {
		var entry *program.Path
		if key := e.Operand(role.Key); key.Valid() {
			selector, known := s.entry(key, e.Site)
			if !known && behind.path.Length() > w.path.Length() {
				if source := copiedMap(key, e.Operand(role.Value)); source.Valid() {
					s.assigned(e.Site, source, s.Program.Join(w.path, s.Program.Fields(nil, role.Fields...)), behind)
				}
				s.queue(behind)
				return
			}
			entry = s.Program.Path(selector, nil)
		}
		s.assigned(e.Site, e.Operand(role.Value), s.Program.Join(w.path, s.Program.Fields(entry, role.Fields...)), behind)
		return
	}
	if role, ok := program.Role[catalog.Source](e); ok && is(role.Fills) {
		s.ingredient(role.Kind, e.Site, behind.goal)
		return
	}
	if role, ok := program.Role[catalog.Sort](e); ok && is(role.List) {
		behind.mode |= sorted
		s.queue(behind)
		return
	}
	decode, _ := program.Role[catalog.Decode](e)
	feed, _ := program.Role[catalog.Feed](e)
	printer, _ := program.Role[catalog.Print](e)
	overlap, _ := program.Overlaps(w.path, behind.path)
	switch {
	case scans(e, w.through):
		s.emit(Unknown, e.Site, behind.part(overlap.Rest))
		if overlap.Covers && overlap.Certain {
			return
		}
	case is(catalog.Receiver) && catalog.Resets(e.Symbol.Name()) && len(e.Arguments()) == 0 && overlap == program.Overlap{Covers: true, Certain: true}:
		return
	case is(decode.Into):
		s.emit(Unknown, e.Site, behind.part(overlap.Rest))
		s.fed(e, w.through, behind.goal)
		behind.mode |= filled
	case is(feed.Into), is(printer.Into),
		is(catalog.Receiver) && overlap.Rest == nil && !doesIO(e) && (catalog.Accumulates(e.Symbol.Name()) || program.Is[catalog.Option](e)):
		s.fed(e, w.through, behind.goal)
	case mayFill(e, w.through, overlap.Rest):
		s.emit(Unknown, e.Site, behind.part(overlap.Rest))
		behind.mode |= filled
	}
	s.queue(behind)
}

// copiedMap returns the map that a range takes both key and value from, or none.
func copiedMap(key, value program.Instr) program.Instr {
	if key.Op == digest.Result && value.Op == digest.Load && value.Arg(0).Op == digest.Element && value.Arg(0).Arg(1) == key.Arg(0) {
		return value.Arg(0).Arg(0)
	}
	return program.Instr{}
}

// fed follows the other operands of a call into the one that it writes.
func (s *search) fed(e *program.Edge, into program.Instr, g goal) {
	if g.mode&Deep == 0 {
		return
	}
	g = g.derived(e.Site)
	if program.Is[catalog.Option](e) {
		s.emit(Made, e.Site, g)
	}
	for _, input := range e.Inputs() {
		if input != into {
			s.input(e, input, g)
			s.accumulated(e.Site, into, g)
		}
	}
}

// scans reports whether e overwrites dest with what it reads from storage.
func scans(e *program.Edge, dest program.Instr) bool {
	if role, ok := program.Role[catalog.Read](e); ok {
		return slices.Contains(destinations(e, role), dest)
	}
	role, ok := program.Role[catalog.Statement](e)
	return ok && role.Into != 0 && e.Operand(role.Into) == dest
}

// destinations returns where a scan writes, whether they come one by one or in a list.
func destinations(e *program.Edge, role catalog.Read) []program.Instr {
	into := e.From(role.Into)
	if len(into) > 0 && into[0].Op == digest.List {
		return into[0].Operands()
	}
	return into
}

// mayFill reports whether a function with no model may write a part of an
// argument. Loggers and encoders take anything and write nothing; a binder takes
// one thing, and is no way to set a field of Stripe's params.
func mayFill(e *program.Edge, arg program.Instr, part *program.Path) bool {
	if arg == e.Receiver() || catalog.IsStripe(e.Symbol.Package()) || program.Is[catalog.Print](e) || program.Is[catalog.Copy](e) {
		return false
	}
	if !arg.Has(digest.Anything) {
		return arg.Unboxed().Op.IsAddress() || e.Unseen || part != nil && part.Kind == program.ByField
	}
	return slices.Contains(e.Site.Args, arg.Ref) && !catalog.IsStripe(arg.Symbol().Package())
}
