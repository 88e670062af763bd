package value

import (
	"regexp"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/analysis/ir"
	"github.com/chargeonce/chargeonce/analyzers/internal/knowledge/catalog"
	"github.com/chargeonce/chargeonce/analyzers/internal/source/digest"
)

// A Text is a string as far as the code spells it out.
type Text []Piece

// A Piece is a constant, or a hole that a value from Hole fills.
type Piece struct {
	Literal string
	Hole    *Origin
	Operand ir.Instr // the hole as the formula has it, if it is part of one
	Verb    string   // the format that writes the hole, as in "%08d", unless it is a plain one
}

// The bounds of a text. What lies beyond them is a hole whose origin is Unknown.
const (
	MaxTexts     = 32   // alternatives
	MaxTextParts = 1024 // operands
)

// Texts returns what the part path of v may read when at runs in f.
func (t *Tracer) Texts(f *Frame, v ir.Instr, path *ir.Path, at ir.Instr) []Text {
	return t.Spell(t.Trace(f, v, path, at, ByName))
}

// Label returns the constant parts of v when at runs in f, if it has only one text.
func (t *Tracer) Label(f *Frame, v, at ir.Instr) string {
	if texts := (&speller{tracer: t, mode: Constant}).all(t.Trace(f, v, nil, at, ByName|Constant)); len(texts) == 1 {
		return texts[0].With("")
	}
	return ""
}

// Spell returns what a value from one of the origins may read.
func (t *Tracer) Spell(origins []Origin) []Text { return (&speller{tracer: t}).all(origins) }

type speller struct {
	tracer *Tracer
	mode   Mode // of its searches, besides ByName
	open   []ir.Instr
	parts  int
}

func (s *speller) all(origins []Origin) []Text {
	var texts []Text
	for i, o := range origins {
		for _, text := range s.spell(o) {
			if !slices.ContainsFunc(texts, text.Equal) {
				texts = append(texts, text)
			}
		}
		if len(texts) > MaxTexts {
			rest := []Text{unknownText(o)}
			if slices.ContainsFunc(origins[i:], spellsStripe) { // so that a request to it is not lost
				rest = append(rest, Text{{Literal: "https://" + catalog.Stripe().Host}}.join(unknownText(o)))
			}
			return append(texts[:MaxTexts], rest...)
		}
	}
	return texts
}

// spellsStripe reports whether o is a constant with Stripe's host in it, or is made from one.
func spellsStripe(o Origin) bool {
	return o.Instr.Valid() && o.Instr.DependsOn(func(in ir.Instr) bool {
		return in.Op == digest.Const && strings.Contains(in.Text(), "://"+catalog.Stripe().Host)
	})
}

// verb matches a verb of a format string.
var verb = regexp.MustCompile(`%[-+# 0-9.]*[a-zA-Z]`)

func (s *speller) spell(o Origin) []Text {
	in := o.Instr
	if o.Kind == Literal || o.Kind == Empty {
		if in.Op != digest.Const {
			return []Text{nil}
		}
		return []Text{{{Literal: in.Text()}}}
	}
	hole := []Text{{{Hole: &o}}}
	if o.Kind == Made && s.parts > MaxTextParts {
		return []Text{unknownText(o)}
	}
	if o.Kind != Made || slices.Contains(s.open, in) {
		return hole
	}
	s.open = append(s.open, in)
	defer func() { s.open = s.open[:len(s.open)-1] }()

	var texts []Text
	call := in.Library()
	switch role, prints := ir.Role[catalog.Print](call); {
	case in.Is("+") && in.Class == digest.Text:
		texts = concat(s.operand(o, in.Arg(0)), s.operand(o, in.Arg(1)), o)
	case call == nil:
	case prints && (role.Format != 0 || in.Class == digest.Text):
		texts = s.printed(o, call, role)
	case catalog.JoinsList(call.Symbol):
		texts = s.joined(o, call)
	case catalog.ReadsBuffer(call.Symbol):
		texts = s.written(o)
	case catalog.Encodes(call.Symbol):
	case in.Class == digest.Text && len(call.Inputs()) == 1 && call.Inputs()[0].Class == digest.Text:
		// Trimmed, escaped or in another case, it is much the same text.
		texts = recased(s.operand(o, call.Inputs()[0]), catalog.Recasing(call.Symbol))
	}
	if texts == nil {
		return hole
	}
	return texts
}

// operand spells a value that o is made from.
func (s *speller) operand(o Origin, v ir.Instr) []Text {
	origins := withoutZeros(s.tracer.Trace(o.Context(), v, nil, o.Instr, ByName|s.mode))
	if i := slices.IndexFunc(origins, isUnsetField); i >= 0 && !slices.ContainsFunc(origins, Origin.IsSet) {
		origins = []Origin{origins[i]}
		origins[0].Kind = Outside
	}
	s.parts += 1 + len(origins)/MaxTexts // one with more origins than can be spelled is as costly as several
	found := s.all(origins)
	for _, text := range found {
		if len(text) == 1 && text[0].Hole != nil {
			text[0].Operand = v
		}
	}
	if len(found) == 0 { // nothing is seen to give it a value, so it is no constant
		o.Kind = Outside
		return []Text{{{Hole: &o}}}
	}
	return found
}

// isUnsetField reports whether o is the zero of a field. If a part of a text has no
// other origin, the field is far likelier to be set out of sight, as by a scan into a
// list of pointers, than to be empty.
func isUnsetField(o Origin) bool {
	return o.Kind == Empty && o.Part != nil && o.Part.Last().Kind == ir.ByField
}

// printed spells what a function of fmt writes, or returns nil if its format is no constant.
func (s *speller) printed(o Origin, call *ir.Edge, role catalog.Print) []Text {
	texts := []Text{nil}
	if role.Format == 0 {
		for _, arg := range call.Arguments() {
			if role.Into == 0 || arg != call.Operand(role.Into) {
				texts = concat(texts, s.operand(o, arg), o)
			}
		}
		return texts
	}
	format := formatOf(call, role)
	if !format.Valid() {
		return nil
	}
	args, verbs := call.From(role.Format)[1:], verb.FindAllString(format.Text(), -1)
	for i, literal := range verb.Split(format.Text(), -1) {
		if i > 0 && i <= len(args) {
			texts = concat(texts, withVerb(s.operand(o, args[i-1]), verbs[i-1]), o)
		}
		texts = concat(texts, []Text{{{Literal: literal}}}, o)
	}
	return texts
}

func withVerb(texts []Text, verb string) []Text {
	for _, text := range texts {
		if plain := verb == "%s" || verb == "%v" || verb == "%d"; !plain && len(text) == 1 && text[0].Hole != nil {
			text[0].Verb = verb
		}
	}
	return texts
}

// recased changes the case of the constants. That of a hole is not known.
func recased(texts []Text, recase func(string) string) []Text {
	for _, text := range texts {
		for i := range text {
			if recase != nil {
				text[i].Literal = recase(text[i].Literal)
			}
		}
	}
	return texts
}

// withoutZeros leaves out a variable's or a field's zero, which is seldom what is
// used, unless there is nothing else.
func withoutZeros(origins []Origin) []Origin {
	set := slices.DeleteFunc(slices.Clone(origins), func(o Origin) bool {
		return o.Kind == Empty && (o.Instr.Op != digest.Const || o.Part != nil)
	})
	if len(set) == 0 {
		return origins
	}
	return set
}

func formatOf(call *ir.Edge, role catalog.Print) ir.Instr {
	if call != nil {
		if format := call.Operand(role.Format); format.Valid() && format.Op == digest.Const {
			return format
		}
	}
	return ir.Instr{}
}

func unknownText(o Origin) Text {
	o.Kind = Unknown
	return Text{{Hole: &o}}
}

func concat(heads, tails []Text, whole Origin) []Text {
	var texts []Text
	for _, head := range heads {
		for _, tail := range tails {
			texts = append(texts, head.join(tail))
		}
	}
	if len(texts) <= MaxTexts {
		return texts
	}
	// How the rest begin is often still known, as with the host of an address.
	var starts []Text
	for _, text := range texts {
		if start := text.start().join(unknownText(whole)); !slices.ContainsFunc(starts, start.Equal) {
			starts = append(starts, start)
		}
	}
	if len(starts) > MaxTexts/2 {
		starts = []Text{unknownText(whole)}
	}
	return append(texts[:MaxTexts-len(starts)], starts...)
}

// start returns the first piece of t, up to the end of its host if it is an address.
func (t Text) start() Text {
	if len(t) == 0 {
		return nil
	}
	first := t[0]
	if scheme, rest, ok := strings.Cut(first.Literal, "://"); ok {
		host, _, _ := strings.Cut(rest, "/")
		first.Literal = scheme + "://" + host
	} else if first.Hole == nil {
		return nil
	}
	return Text{first}
}

func (t Text) join(tail Text) Text {
	joined := slices.Clone(t)
	for _, piece := range tail {
		if last := len(joined) - 1; piece.Hole == nil && last >= 0 && joined[last].Hole == nil {
			joined[last].Literal += piece.Literal
		} else if piece != (Piece{}) {
			joined = append(joined, piece)
		}
	}
	return joined
}

// Equal reports whether two texts have the same constants around the same values.
func (t Text) Equal(other Text) bool {
	return slices.EqualFunc(t, other, func(a, b Piece) bool {
		if a.Hole == nil || b.Hole == nil {
			return a == b
		}
		return a.Hole.Part == b.Hole.Part && a.Hole.Column == b.Hole.Column && a.Hole.Same(b.Hole.Location)
	})
}

// Render returns t with each hole filled.
func (t Text) Render(fill func(Piece) string) string {
	var b strings.Builder
	for _, piece := range t {
		if b.WriteString(piece.Literal); piece.Hole != nil {
			b.WriteString(fill(piece))
		}
	}
	return b.String()
}

// With returns t with the same word in every hole.
func (t Text) With(word string) string { return t.Render(func(Piece) string { return word }) }

// Contains reports whether t's constants have a word in them, in any letter case.
func (t Text) Contains(word string) bool {
	return strings.Contains(strings.ToLower(t.With(" ")), strings.ToLower(word))
}

// Complete reports whether no bound has hidden a part of t.
func (t Text) Complete() bool {
	return !slices.ContainsFunc(t, func(piece Piece) bool { return piece.Hole != nil && piece.Hole.Kind == Unknown })
}
