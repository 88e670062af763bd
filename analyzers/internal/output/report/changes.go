package report

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/chargeonce/chargeonce/analyzers/internal/change/accept"
	"github.com/chargeonce/chargeonce/analyzers/internal/change/compare"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
)

// A Change is what a report says of a change before its findings.
type Change struct {
	Flows    []compare.Difference
	Accepted []accept.Item
}

const (
	flowsTitle    = "Payment flows changed"
	acceptedTitle = "Accepted in this change"

	// maxChangedFlows is how many flows the formats for people list. What is
	// accepted is never cut short, since nothing else shows it.
	maxChangedFlows = 40
)

func (c Change) shownFlows() (shown []compare.Difference, more string) {
	if n := len(c.Flows) - maxChangedFlows; n > 0 {
		return c.Flows[:maxChangedFlows], fmt.Sprintf("and %d more, which -format json lists", n)
	}
	return c.Flows, ""
}

func sign(e compare.Effect) string {
	return map[compare.Effect]string{compare.FlowAdded: "+", compare.FlowChanged: "~", compare.FlowRemoved: "-"}[e]
}

// withReason reads `ignore stablekey: "each tip is a new payment"`.
func withReason(item accept.Item) string {
	if item.Reason == "" {
		return item.What + ": no reason given"
	}
	return item.What + `: "` + item.Reason + `"`
}

func coverage(item accept.Item) string {
	switch item.Flows {
	case accept.Uncounted:
		return ""
	case 0:
		return "covers no flow"
	}
	return "covers " + Plural(item.Flows, "flow")
}

// writeChange prints the two sections as aligned text.
func (r *Report) writeChange(b *strings.Builder) {
	place := func(p finding.Position) string {
		if p.File == "" {
			return ""
		}
		return fmt.Sprintf("%s:%d", Relative(r.Dir, p.File), p.Line)
	}
	section := func(title string, rows [][]string, more string) {
		if len(rows) == 0 {
			return
		}
		var table strings.Builder
		w := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
		for _, row := range rows {
			for i := range row {
				row[i] = Printable(row[i])
			}
			fmt.Fprintln(w, strings.Join(row, "\t"))
		}
		_ = w.Flush() // a Builder takes every write
		fmt.Fprintln(b, r.paint(bold, title))
		for line := range strings.Lines(table.String() + more) {
			fmt.Fprintln(b, "  "+strings.TrimSpace(line))
		}
		b.WriteByte('\n')
	}

	var flows, accepted [][]string
	shown, more := r.Change.shownFlows()
	for _, d := range shown {
		flows = append(flows, []string{sign(d.Effect) + " " + d.Trigger, d.Call, d.Text + "  " + place(d.At)})
	}
	for _, item := range r.Change.Accepted {
		accepted = append(accepted, []string{place(item.Position), withReason(item) + "  " + coverage(item)})
	}
	section(flowsTitle, flows, more)
	section(acceptedTitle, accepted, "")
}

// markdownChange returns the two sections as tables.
func (r *Report) markdownChange() []string {
	row := func(cells ...string) string {
		for i := range cells {
			cells[i] = strings.ReplaceAll(cells[i], "|", `\|`)
		}
		return "| " + strings.Join(cells, " | ") + " |\n"
	}
	place := func(p finding.Position) string {
		if p.File == "" {
			return ""
		}
		return MarkdownCode(r.place(p))
	}

	var items []string
	if shown, more := r.Change.shownFlows(); len(shown) > 0 {
		var b strings.Builder
		b.WriteString("### " + flowsTitle + "\n\n| | Flow | Pays | Change | Where |\n|---|---|---|---|---|\n")
		for _, d := range shown {
			text := MarkdownText(strings.ReplaceAll(d.Text, " -> ", " → "))
			b.WriteString(row(string(d.Effect), MarkdownCode(d.Trigger), MarkdownCode(d.Call), text, place(d.At)))
		}
		if more != "" {
			b.WriteString("\n... " + more + ".\n")
		}
		items = append(items, b.String())
	}
	if len(r.Change.Accepted) > 0 {
		var b strings.Builder
		b.WriteString("### " + acceptedTitle + "\n\n| Where | What | Effect |\n|---|---|---|\n")
		for _, item := range r.Change.Accepted {
			b.WriteString(row(place(item.Position), MarkdownText(withReason(item)), coverage(item)))
		}
		items = append(items, b.String())
	}
	return items
}

// changeNotes returns each section as lines of text, with paths from the root.
func (r *Report) changeNotes() (flows, accepted []string) {
	shown, more := r.Change.shownFlows()
	for _, d := range shown {
		flows = append(flows, Printable(fmt.Sprintf("%s %s, %s: %s", sign(d.Effect), d.Trigger, d.Call, d.Text)))
	}
	if more != "" {
		flows = append(flows, more)
	}
	for _, item := range r.Change.Accepted {
		line := r.place(item.Position) + ": " + withReason(item) + " " + coverage(item)
		accepted = append(accepted, Printable(strings.TrimSpace(line)))
	}
	return flows, accepted
}

// writeChangeCommands prints each section as one notice, since the runner shows
// only ten of a step's.
func (r *Report) writeChangeCommands(b *strings.Builder) {
	data := strings.NewReplacer("%", "%25", "\n", "%0A")
	notice := func(title string, lines []string) {
		if len(lines) > 0 {
			fmt.Fprintf(b, "::notice title=%s::%s\n", title, data.Replace(strings.Join(lines, "\n")))
		}
	}
	flows, accepted := r.changeNotes()
	notice(flowsTitle, flows)
	notice(acceptedTitle, accepted)
}

// sarifChange returns the two sections as notifications, which are no alerts.
func (r *Report) sarifChange() []sarifNotification {
	var notes []sarifNotification
	flows, accepted := r.changeNotes()
	for _, line := range flows {
		notes = append(notes, sarifNotification{"note", sarifText(flowsTitle + ": " + line)})
	}
	for _, line := range accepted {
		notes = append(notes, sarifNotification{"note", sarifText(acceptedTitle + ": " + line)})
	}
	return notes
}

type (
	jsonChange struct {
		Flows    []jsonChangedFlow `json:"flows"`
		Accepted []jsonAccepted    `json:"accepted"`
	}
	jsonChangedFlow struct {
		Effect      compare.Effect `json:"effect"`
		Trigger     string         `json:"trigger"`
		Call        string         `json:"call"`
		Description string         `json:"description"`
		File        string         `json:"file,omitempty"`
		Line        int            `json:"line,omitempty"`
	}
	jsonAccepted struct {
		File   string `json:"file"`
		Line   int    `json:"line"`
		What   string `json:"what"`
		Reason string `json:"reason"`
		Flows  *int   `json:"flows,omitempty"`
	}
)

// jsonChange returns nil if there is nothing to say.
func (r *Report) jsonChange() *jsonChange {
	if len(r.Change.Flows)+len(r.Change.Accepted) == 0 {
		return nil
	}
	out := &jsonChange{Flows: []jsonChangedFlow{}, Accepted: []jsonAccepted{}}
	for _, d := range r.Change.Flows {
		flow := jsonChangedFlow{Effect: d.Effect, Trigger: d.Trigger, Call: d.Call, Description: d.Text}
		if d.At.File != "" {
			flow.File, flow.Line = Relative(r.Dir, d.At.File), d.At.Line
		}
		out.Flows = append(out.Flows, flow)
	}
	for _, item := range r.Change.Accepted {
		accepted := jsonAccepted{
			File: Relative(r.Dir, item.File), Line: item.Line, What: item.What, Reason: item.Reason,
		}
		if item.Flows != accept.Uncounted {
			accepted.Flows = &item.Flows
		}
		out.Accepted = append(out.Accepted, accepted)
	}
	return out
}
