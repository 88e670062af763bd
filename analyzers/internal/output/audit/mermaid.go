package audit

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/chargeonce/chargeonce/analyzers/internal/output/report"
)

// maxDrawn keeps the map legible, and well inside Mermaid's limits of 500 edges
// and 50,000 characters.
const maxDrawn = 60

// A grade sums up a flow's answers, and names the class that colours it.
type grade int

const (
	exposed grade = iota // a repeat pays again
	partial              // an answer is no, or unknown
	safe
)

func (g grade) String() string { return [...]string{"exposed", "partial", "safe"}[g] }

func (f Flow) grade() grade {
	switch {
	case f.holds():
		return safe
	case f.Repeat.text() == "no":
		return exposed
	}
	return partial
}

// writeMap draws the payment flows, from triggers through defences to calls. A
// box of defences leads to one call only, so every path in the map is a flow.
func writeMap(b *strings.Builder, flows []Flow) {
	flows = slices.DeleteFunc(slices.Clone(flows), func(f Flow) bool { return !f.Payment })
	if len(flows) == 0 {
		return
	}
	b.WriteString("\n### Map\n\n")
	if len(flows) > maxDrawn {
		fmt.Fprintf(b, "It shows the %d least protected of %d flows.\n\n", maxDrawn, len(flows))
		slices.SortStableFunc(flows, func(x, y Flow) int { return cmp.Compare(x.grade(), y.grade()) })
		flows = flows[:maxDrawn]
	}

	// At Mermaid's own width, one defence is broken over several lines and runs into the next.
	b.WriteString("```mermaid\n---\nconfig: {flowchart: {wrappingWidth: 400}}\n---\nflowchart LR\n")
	type identity struct {
		shape string
		at    Place
	}
	ids := map[identity]string{}
	node := func(shape string, at Place) string {
		id, ok := ids[identity{shape, at}]
		if !ok {
			id = fmt.Sprintf("n%d", len(ids))
			ids[identity{shape, at}] = id
			b.WriteString("  " + id + shape + "\n")
		}
		return id
	}
	var edges distinct[string]
	for _, f := range flows {
		trigger := node("(["+label(f.Name)+"])", f.Trigger.Place)
		defences := node("["+label(f.box()...)+"]:::"+f.grade().String(), f.Call.Place)
		call := node("[["+label(f.Call.Name, path.Base(f.Call.Place.text()))+"]]", f.Call.Place)
		edges.add("  "+trigger+" --> "+defences+"\n", "  "+defences+" --> "+call+"\n")
	}
	b.WriteString(strings.Join(edges.list, ""))
	b.WriteString(`  classDef safe fill:#dafbe1,stroke:#1a7f37,color:#1f2328
  classDef partial fill:#fff8c5,stroke:#9a6700,color:#1f2328
  classDef exposed fill:#ffebe9,stroke:#cf222e,color:#1f2328
` + "```\n")
}

// box returns the lines that stand between a flow's trigger and its call. They
// say in words what the colour says.
func (f Flow) box() []string {
	key := f.Key.Verdict + " key"
	if f.Key.Verdict == "none" {
		key = "no key"
	}
	lines := append([]string{key}, f.defences()...)
	open := map[string][]string{}
	for i, answer := range []Answer{f.Repeat, f.Race, f.Replay} {
		open[answer.text()] = append(open[answer.text()], [...]string{"repeat", "race", "replay"}[i])
	}
	if len(open["no"]) > 0 {
		lines = append(lines, "open to "+strings.Join(open["no"], ", "))
	}
	if len(open["?"]) > 0 {
		lines = append(lines, "unknown: "+strings.Join(open["?"], ", "))
	}
	return lines
}

// label quotes lines for Mermaid. What could be its own syntax, HTML, Markdown or
// an icon's name is written as a numbered entity.
func label(lines ...string) string {
	var b strings.Builder
	for i, line := range lines {
		if i > 0 {
			b.WriteString("<br>")
		}
		for _, c := range shorten(report.Printable(line), 2*maxCell) {
			if unicode.IsLetter(c) || unicode.IsDigit(c) || strings.ContainsRune(" .,/(){}", c) {
				b.WriteRune(c)
			} else {
				fmt.Fprintf(&b, "#%d;", c)
			}
		}
	}
	return `"` + b.String() + `"`
}
