package report

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/output/secret"
)

// maxQuote is the length in bytes of the longest source line that is quoted.
const maxQuote = 240

// Text prints a block for each bug, and then a summary.
func Text(w io.Writer, r *Report) error {
	var b strings.Builder
	r.writeChange(&b)
	source := newSource(r.Secrets)
	for _, bug := range bugs(r.Findings) {
		r.writeBug(&b, bug, source)
	}
	fmt.Fprintln(&b, r.paint(bold, r.Summary()))
	_, err := io.WriteString(w, b.String())
	return err
}

// writeBug prints the first line of each finding, the source line of the first,
// and then what they have in common.
func (r *Report) writeBug(b *strings.Builder, bug *bug, source source) {
	for _, f := range bug.findings {
		tone := yellow
		if f.Severity == finding.Error {
			tone = red
		}
		place := fmt.Sprintf("%s:%d:%d:", Relative(r.Dir, f.File), f.Line, f.Column)
		message, _ := headline(f)
		fmt.Fprintf(b, "%s %s %s (%s)\n", r.paint(bold, place), r.paint(tone, f.Severity.String()+":"), message, f.Rule)
	}
	first := bug.findings[0]
	if code := source.line(first.Position); code != "" && !first.Secret {
		fmt.Fprintf(b, "    %s %s\n", r.paint(faint, fmt.Sprintf("%d |", first.Line)), Printable(code))
	}

	var triggers, facts, fixes []Row
	for _, d := range bug.details() {
		if row := (Row{d.Label, d.Text, Place(r.Dir, d.Position)}); d.Label == finding.TriggerLabel {
			triggers = append(triggers, row)
		} else {
			facts = append(facts, row)
		}
	}
	var rules []string
	for _, f := range bug.findings {
		if row := (Row{Label: "fix", Text: f.Advice}); f.Advice != "" && !slices.Contains(fixes, row) {
			fixes = append(fixes, row)
		}
		if !slices.Contains(rules, f.Rule) {
			rules = append(rules, f.Rule)
		}
	}
	more := Row{Label: "more", Text: Explain(strings.Join(rules, " "))}
	rows := slices.Concat(triggers, bug.pathRows(r.Dir), facts, fixes, []Row{more})
	writeRows(b, rows, func(text string) string { return r.paint(faint, text) })
	b.WriteByte('\n')
}

// A style is the parameter of a terminal's "select graphic rendition" sequence.
type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	yellow style = "1;33"
)

func (r *Report) paint(s style, text string) string {
	if !r.Color {
		return Printable(text)
	}
	return "\x1b[" + string(s) + "m" + Printable(text) + "\x1b[0m"
}

// Printable masks Stripe's secrets, and spells out as Go escapes the characters
// that could break a line, drive a terminal or reorder the text around them.
func Printable(text string) string {
	var b strings.Builder
	for _, c := range secret.Mask(text) {
		if (c < ' ' || c > '~') && unicode.In(c, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(c), "'"))
		} else {
			b.WriteRune(c)
		}
	}
	return b.String()
}

// A source quotes lines of the user's files.
type source struct {
	files  map[string][]string
	secret map[finding.Position]bool // with no column
}

func newSource(secrets []finding.Position) source {
	s := source{files: map[string][]string{}, secret: map[finding.Position]bool{}}
	for _, p := range secrets {
		p.Column = 0
		s.secret[p] = true
	}
	return s
}

// line returns the code at p without its indentation, or "" if it should not or
// cannot be shown: a //line directive may name a file that does not exist.
func (s source) line(p finding.Position) string {
	p.Column = 0
	if s.secret[p] {
		return ""
	}
	lines, ok := s.files[p.File]
	if !ok {
		if data, err := os.ReadFile(p.File); err == nil {
			lines = strings.Split(string(data), "\n")
		}
		s.files[p.File] = lines
	}
	if p.Line < 1 || p.Line > len(lines) {
		return ""
	}
	code := strings.TrimSpace(lines[p.Line-1])
	if len(code) > maxQuote || !utf8.ValidString(code) {
		return ""
	}
	return strings.ReplaceAll(code, "\t", " ")
}
