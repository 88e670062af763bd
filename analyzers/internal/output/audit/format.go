package audit

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/chargeonce/chargeonce/analyzers/internal/output/report"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// A Format prints an audit.
type Format struct {
	Name  string
	Write func(io.Writer, *Audit) error
}

// Formats returns the formats, the default first.
func Formats() []Format {
	return []Format{
		{"text", writeText},
		{"json", func(w io.Writer, a *Audit) error { return report.WriteJSON(w, a) }},
		{"markdown", writeMarkdown},
	}
}

const legend = "Does it still pay once when it runs again soon (Repeat), twice at once (Race), " +
	"or after Stripe has forgotten the key (Replay)?"

func headings() []string {
	return []string{"Flow", "Pays", "Key", "Repeat", "Race", "Replay", "Defences"}
}

// maxCell keeps one long name or formula from pushing every row off the screen.
const maxCell = 48

func writeText(w io.Writer, a *Audit) error {
	var b strings.Builder
	if len(a.Flows) > 0 {
		table := [][]string{headings()}
		for _, f := range a.Flows {
			cells := f.cells()
			cells[2] = shorten(report.Printable(cells[2]), maxCell)
			table = append(table, cells)
		}
		writeTable(&b, table)
		fmt.Fprintf(&b, "\n%s\n\n", legend)
	}
	if doubts := a.doubts(); len(doubts) > 0 {
		b.WriteString("Assumed (*) or unknown (?)\n")
		var rows []report.Row
		for _, d := range doubts {
			rows = append(rows, report.Row{Label: d.Evidence, Text: d.Note, Place: d.Place.text()})
		}
		report.WriteRows(&b, rows)
		b.WriteByte('\n')
	}
	for _, row := range a.Calls {
		fmt.Fprintln(&b, report.Printable(row.Place.text()+": "+row.title()))
	}
	if len(a.Calls) > 0 {
		b.WriteString("For the evidence, run chargeonce why FILE:LINE.\n\n")
	}
	fmt.Fprintln(&b, a.summary())
	_, err := io.WriteString(w, b.String())
	return err
}

func writeTable(b *strings.Builder, table [][]string) {
	widths := make([]int, len(table[0]))
	for _, row := range table {
		for i := range row {
			row[i] = report.Printable(row[i])
			widths[i] = max(widths[i], min(utf8.RuneCountInString(row[i]), maxCell))
		}
	}
	for _, row := range table {
		for i := range row {
			row[i] = report.Pad(row[i], widths[i])
		}
		b.WriteString(strings.TrimRight(strings.Join(row, "  "), " ") + "\n")
	}
}

func shorten(text string, width int) string {
	if chars := []rune(text); len(chars) > width {
		return string(chars[:width-1]) + "…"
	}
	return text
}

func writeMarkdown(w io.Writer, a *Audit) error {
	var b strings.Builder
	fmt.Fprintf(&b, "## Payment flows\n\n%s\n", a.summary())
	if len(a.Flows) > 0 {
		fmt.Fprintf(&b, "\n%s\n\n| %s |\n|%s\n", legend, strings.Join(headings(), " | "),
			strings.Repeat("---|", len(headings())))
		for _, f := range a.Flows {
			b.WriteString("| " + strings.Join(f.markdownCells(), " | ") + " |\n")
		}
	}
	if doubts := a.doubts(); len(doubts) > 0 {
		b.WriteString("\n### Assumed (\\*) or unknown (?)\n\n")
		for _, d := range doubts {
			fmt.Fprintf(&b, "- **%s:** %s", d.Evidence, report.MarkdownText(d.Note))
			if d.File != "" {
				fmt.Fprintf(&b, " (%s)", report.MarkdownCode(d.Place.text()))
			}
			b.WriteByte('\n')
		}
	}
	writeMap(&b, a.Flows)
	_, err := io.WriteString(w, b.String())
	return err
}

func (f Flow) markdownCells() []string {
	cells := f.cells()
	for i, cell := range cells {
		switch {
		case i == 2 && f.Key.Verdict == "stable" && f.Key.Formula != "":
			cell = report.MarkdownCode(cell)
		case cell == "yes*":
			cell = `yes\*`
		case cell == "no":
			cell = "**no**"
		default:
			cell = report.MarkdownText(cell)
		}
		if i == 1 {
			cell += "<br>" + report.MarkdownCode(f.Call.Place.text())
		}
		cells[i] = strings.ReplaceAll(cell, "|", `\|`)
	}
	return cells
}

// cells returns the flow in words, under the headings.
func (f Flow) cells() []string {
	if !f.Payment {
		return []string{f.Name, f.Call.Name, f.Key.text(), "-", "-", "-", joinClauses("moves no money", f.Caveat)}
	}
	defences := strings.Join(append(f.defences(), f.Caveat), "; ")
	return []string{
		f.Name, f.Call.Name, f.Key.text(), f.Repeat.text(), f.Race.text(), f.Replay.text(),
		strings.TrimSuffix(defences, "; "),
	}
}

func joinClauses(what, why string) string {
	if why == "" {
		return what
	}
	return what + ": " + why
}

func (f Flow) defences() []string {
	var all []string
	for _, d := range f.Defences {
		text := d.Summary
		if d.Evidence != payment.Seen.String() {
			text += " (" + d.Evidence + ")"
		}
		if !slices.Contains(all, text) {
			all = append(all, text)
		}
	}
	return all
}

func (k Key) text() string {
	if k.Verdict == "stable" && k.Formula != "" {
		return k.Formula
	}
	return joinClauses(k.Verdict, k.Formula)
}

func (a Answer) text() string {
	switch {
	case a.Evidence == payment.Unknown.String():
		return "?"
	case !a.Holds:
		return "no"
	case a.Evidence == payment.Assumed.String():
		return "yes*"
	}
	return "yes"
}

// doubts returns those of all the payment flows, each once, the unknown first.
func (a *Audit) doubts() []Doubt {
	var all distinct[Doubt]
	for _, f := range a.Flows {
		if f.Payment {
			all.add(f.Doubts...)
		}
	}
	slices.SortStableFunc(all.list, func(x, y Doubt) int { return strings.Compare(y.Evidence, x.Evidence) })
	return all.list
}

func (a *Audit) summary() string {
	payments, flows, safe := 0, 0, 0
	for _, row := range a.Calls {
		if row.Payment {
			payments++
		}
	}
	for _, f := range a.Flows {
		if f.Payment {
			flows++
			if f.holds() {
				safe++
			}
		}
	}
	line := report.Plural(payments, "payment call")
	if others := len(a.Calls) - payments; others > 0 {
		line += " and " + report.Plural(others, "other write")
	}
	if flows > 0 {
		line += fmt.Sprintf(". All three answers are yes on %d of %s", safe, report.Plural(flows, "flow"))
	}
	if len(a.Problems) > 0 {
		line += ". The analysis is incomplete"
	}
	return line + "."
}

func (f Flow) holds() bool { return f.Repeat.Holds && f.Race.Holds && f.Replay.Holds }

func (p Place) text() string {
	if p.File == "" {
		return ""
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

func (row Row) title() string {
	title := row.Call + " in " + row.Function
	if !row.Payment {
		title += " (moves no money)"
	}
	return title
}
