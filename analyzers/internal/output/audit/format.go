package audit

import (
	"fmt"
	"io"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/output/report"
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

func writeText(w io.Writer, a *Audit) error {
	var b strings.Builder
	for _, row := range a.Calls {
		fmt.Fprintln(&b, report.Printable(fmt.Sprintf("%s: %s", row.Place.text(), row.title())))
		for _, cell := range row.cells() {
			label := cell.label
			for _, line := range cell.lines {
				fmt.Fprintf(&b, "    %-8s %s\n", label, report.Printable(line))
				label = ""
			}
		}
		b.WriteByte('\n')
	}
	fmt.Fprintln(&b, a.summary())
	_, err := io.WriteString(w, b.String())
	return err
}

func writeMarkdown(w io.Writer, a *Audit) error {
	var b strings.Builder
	if len(a.Calls) > 0 {
		b.WriteString("| Where | Call | Trigger | Key | Claim | Lock |\n|---|---|---|---|---|---|\n")
		for _, row := range a.Calls {
			cells := []string{report.MarkdownCode(row.Place.text()), report.MarkdownText(row.title())}
			for _, cell := range row.cells() {
				for i, line := range cell.lines {
					cell.lines[i] = report.MarkdownText(line)
				}
				cells = append(cells, strings.Join(cell.lines, "<br>"))
			}
			for _, cell := range cells {
				fmt.Fprintf(&b, "| %s ", strings.ReplaceAll(cell, "|", `\|`))
			}
			b.WriteString("|\n")
		}
		b.WriteByte('\n')
	}
	fmt.Fprintln(&b, a.summary())
	_, err := io.WriteString(w, b.String())
	return err
}

func (a *Audit) summary() string {
	payments := 0
	for _, row := range a.Calls {
		if row.Payment {
			payments++
		}
	}
	line := report.Plural(payments, "payment call")
	if others := len(a.Calls) - payments; others > 0 {
		line += " and " + report.Plural(others, "other write")
	}
	if len(a.Problems) > 0 {
		line += ". The analysis is incomplete"
	}
	return line + "."
}

func (p Place) text() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

func (n Named) text() string { return fmt.Sprintf("%s (%s)", n.Name, n.Place.text()) }

func (row Row) title() string {
	title := row.Call + " in " + row.Function
	if !row.Payment {
		title += " (moves no money)"
	}
	return title
}

// A cell is one aspect of a row, in words.
type cell struct {
	label string
	lines []string
}

func (row Row) cells() []cell {
	var triggers, keys []string
	for _, t := range row.Triggers {
		triggers = append(triggers, fmt.Sprintf("%s: %s (%s)", t.Kind, t.Note, t.Place.text()))
	}
	for _, k := range row.Keys {
		line := k.Verdict
		if k.Formula != "" {
			line += ": " + k.Formula
		}
		parts := []string{line}
		for _, in := range k.Ingredients {
			parts = append(parts, in.text())
		}
		keys = append(keys, strings.Join(parts, ", from "))
	}
	return []cell{{"trigger", triggers}, {"key", keys}, {"claim", row.Claim.lines()}, {"lock", row.Lock.lines()}}
}

func (d Defence) lines() []string {
	var lines []string
	for _, guard := range d.Guards {
		lines = append(lines, guard.text())
	}
	switch d.Paths {
	case "none":
		lines = append(lines, "none")
	case "some":
		lines = append(lines, "none on some paths")
	}
	return lines
}
