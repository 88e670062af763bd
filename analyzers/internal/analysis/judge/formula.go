package judge

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/value"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A sketcher describes texts.
type sketcher struct{ values *value.Tracer }

// sketchKey writes the key's formula twice: for people, with the names of the code,
// and for comparison with another revision.
func (r *request) sketchKey() {
	s := sketcher{r.values}
	var texts, formulas []string
	var patterns []payment.Pattern
	for _, text := range s.withoutStrays(r.texts) {
		pattern := s.pattern(text)
		patterns = append(patterns, pattern)
		texts = append(texts, text.Render(func(gap value.Piece) string { return "{" + s.label(gap) + "}" }))
		formulas = append(formulas, spellPattern(pattern))
	}
	r.sketch.Patterns = patterns
	var shown []string
	for i, text := range texts {
		if !slices.ContainsFunc(patterns, patterns[i].Within) {
			shown = append(shown, text)
		}
	}
	texts = shown
	slices.Sort(texts)
	slices.Sort(formulas)
	r.sketch.Text = strings.Join(slices.Compact(texts), " or ")
	r.sketch.Formula = strings.Join(slices.Compact(formulas), " or ")

	recalled := len(r.texts) > 0
	for _, o := range r.key.origins {
		if o.Mode&value.Derived == 0 && !o.IsEmpty() {
			recalled = recalled && (o.Column != nil || o.Took(value.Persisted))
		}
		r.addPlace(o.Instr)
		for _, step := range o.Trail.Steps() {
			r.addPlace(step.Instr)
		}
	}
	r.sketch.Recalled = recalled
	// The origins' trails end at the last join. What is joined has trails of its own.
	for _, gap := range slices.Concat(r.texts...) {
		if gap.Hole == nil {
			continue
		}
		for _, step := range slices.Backward(gap.Hole.Trail.Steps()) {
			r.addPlace(step.Instr)
		}
		if gap.Operand.Valid() {
			r.addPlace(gap.Operand)
		}
	}
}

// constants returns the skeletons of some texts, sorted.
func (s sketcher) constants(texts []value.Text, depth int) []string {
	var all []string
	for _, text := range s.withoutStrays(texts) {
		all = append(all, s.skeleton(text, depth))
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// affixes is constants for the texts that put constants around a value.
func (s sketcher) affixes(texts []value.Text) []string {
	return s.constants(slices.DeleteFunc(texts, func(text value.Text) bool { return len(text) < 2 }), 0)
}

// withoutStrays leaves out the texts that are there only because the search cannot
// rule them out: a library may have filled the struct that a value is kept in, and
// a request may have come with the header that a middleware sets.
func (s sketcher) withoutStrays(texts []value.Text) []value.Text {
	stray := func(gap value.Piece) bool {
		o := gap.Hole
		if o == nil || o.Part == nil || o.Column != nil || entryOf(*o) != "" && o.Kind == value.Made {
			return false
		}
		return o.Part.Last().Kind != ir.ByField || o.Kind == value.Outside && o.Instr.Library() != nil
	}
	preset := func(gap value.Piece) bool { return gap.Hole != nil && s.isOwnEntry(*gap.Hole) }
	return without(without(texts, stray), preset)
}

// without keeps the texts that have the fewest unwanted pieces.
func without(texts []value.Text, unwanted func(value.Piece) bool) []value.Text {
	count := func(text value.Text) (n int) {
		for _, piece := range text {
			if unwanted(piece) {
				n++
			}
		}
		return n
	}
	fewest := math.MaxInt
	for _, text := range texts {
		fewest = min(fewest, count(text))
	}
	return slices.DeleteFunc(slices.Clone(texts), func(text value.Text) bool { return count(text) > fewest })
}

func (r *request) addPlace(in ir.Instr) {
	if at := in.Position(); in.Op != digest.Const && !in.Func.Synthetic && !slices.Contains(r.sketch.Places, at) {
		r.sketch.Places = append(r.sketch.Places, at)
	}
}

// label names a hole by its column, or as the code spells it.
func (s sketcher) label(gap value.Piece) string {
	o, parts := *gap.Hole, s.parts(*gap.Hole)
	var name string
	switch call := o.Instr.Library(); {
	case reshapes(o) && len(parts) > 0:
		var names []string
		for _, part := range parts {
			names = append(names, originLabel(part, ir.Instr{}))
		}
		slices.Sort(names)
		name = call.Symbol.Name() + "(" + strings.Join(slices.Compact(names), ", ") + ")"
	case len(parts) == 1:
		name = originLabel(parts[0], gap.Operand)
	default:
		name = originLabel(o, gap.Operand)
	}
	return strings.TrimSpace(gap.Verb + " " + name)
}

// originLabel names a value that the code refers to by operand, which may be none.
func originLabel(o value.Origin, operand ir.Instr) string {
	name := o.Name()
	switch last := o.Part.Last(); {
	case o.Column != nil:
		return name
	case entryOf(o) != "":
		return entryOf(o)
	case o.Instr.Op == digest.Param:
		name = o.Part.Spell(name)
	case o.Part != nil && last.Kind == ir.ByField:
		name = last.Name
	}
	return cmp.Or(expression(operand), name, "…")
}

// expression spells v as the code may, if it is a variable, a field or a method's
// result with no arguments. Otherwise it returns "".
func expression(v ir.Instr) string {
	if !v.Valid() {
		return ""
	}
	switch v = v.Unboxed(); {
	case v.Op == digest.Load:
		return expression(v.Arg(0))
	case v.Op == digest.Field:
		return strings.TrimPrefix(expression(v.Arg(0))+"."+v.Symbol().Name(), ".")
	case len(v.Args) == 1 && (v.Op == digest.Invoke || v.Has(digest.OnReceiver)):
		if receiver := expression(v.Arg(0)); receiver != "" {
			return receiver + "." + v.Symbol().Name() + "()"
		}
	}
	return v.Variable()
}

func (s sketcher) pattern(text value.Text) payment.Pattern {
	pattern := payment.Pattern{Skeleton: s.skeleton(text, maxNesting)}
	for _, gap := range text {
		if gap.Hole == nil {
			continue
		}
		var sources []payment.Source
		for _, part := range s.parts(*gap.Hole) {
			source := s.source(part)
			if !slices.ContainsFunc(sources, func(old payment.Source) bool { return old[0] == source[0] }) {
				sources = append(sources, source)
			}
		}
		pattern.Holes = append(pattern.Holes, sources)
		pattern.Loose = pattern.Loose || isLooselyJoined(*gap.Hole)
	}
	return pattern
}

// isLooselyJoined reports whether a hole joins texts, in an order that could not be spelled.
func isLooselyJoined(o value.Origin) bool {
	if call := o.Instr.Library(); call != nil {
		return catalog.JoinsList(call.Symbol) || catalog.ReadsBuffer(call.Symbol)
	}
	return o.Instr.Is("+") && o.Instr.Class == digest.Text
}

// maxNesting is how many functions deep a skeleton shows constants. Below that, a
// change of a constant goes unseen, but not one of a source.
const maxNesting = 3

// skeleton returns a text's constants, and those within the calls that reshape its values.
func (s sketcher) skeleton(text value.Text, depth int) string {
	return text.Render(func(gap value.Piece) string {
		o := *gap.Hole
		if !reshapes(o) || depth == 0 {
			return "{" + gap.Verb + "}"
		}
		call := o.Instr.Library()
		var args []string
		add := func(texts []value.Text) { args = append(args, strings.Join(s.constants(texts, depth-1), "|")) }
		if call.Receiver().Valid() && catalog.Accumulates(call.Symbol.Name()) {
			add(s.values.Written(o))
		}
		for _, input := range call.Inputs() {
			add(s.values.Texts(o.Context(), input, nil, o.Instr))
			if input.Has(digest.Partial) {
				args[len(args)-1] += "[:" + strconv.Itoa(int(input.Index)) + "]"
			}
		}
		return gap.Verb + ir.Spell(call.Symbol) + "(" + strings.Join(args, ",") + ")"
	})
}

func spellPattern(p payment.Pattern) string {
	var names []string
	for _, source := range slices.Concat(p.Holes...) {
		names = append(names, source[0])
	}
	if len(names) == 0 {
		return p.Skeleton
	}
	return p.Skeleton + " of " + strings.Join(names, ", ")
}
