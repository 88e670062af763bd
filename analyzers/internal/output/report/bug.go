package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
)

// A bug is the findings that one way to one Stripe call gives rise to. A webhook
// that pays with no claim and no key breaks two rules, and is one bug.
type bug struct {
	findings []finding.Finding // the worst first
	trace    []finding.Step    // the one that shows the way best
}

// A line is a position without its column.
type line struct {
	file   string
	number int
}

func lineOf(p finding.Position) line { return line{p.File, p.Line} }

// bugs groups findings, in the order of each group's first line. A finding joins
// a bug about its Stripe call if it sits on that bug's trace or starts on it.
// So flows that only share an adapter stay apart.
func bugs(findings []finding.Finding) []*bug {
	// A scope's trace is a chain of calls, and the outermost scope has the longest.
	findings = slices.Clone(findings)
	slices.SortStableFunc(findings, func(a, b finding.Finding) int {
		return cmp.Or(trueFirst(a.OfScope, b.OfScope), cmp.Compare(len(b.Trace), len(a.Trace)))
	})

	type waypoint struct {
		call finding.Position
		at   line
	}
	passes := map[waypoint]*bug{}
	var all []*bug
	for _, f := range findings {
		var home *bug
		if len(f.Trace) > 0 {
			for _, at := range []finding.Position{f.Position, f.Trace[0].Position} {
				// Every trace ends at the call, so that line tells no flows apart.
				isTelling := lineOf(at) != lineOf(f.Call()) || at == f.Trace[0].Position
				if b := passes[waypoint{f.Call(), lineOf(at)}]; home == nil && b != nil && isTelling && b.admits(f) {
					home = b
				}
			}
		}
		// One that sits off the way, as on a query, joins a bug that its own flow goes through.
		for _, step := range f.Trace {
			b := passes[waypoint{f.Call(), lineOf(step.Position)}]
			if home == nil && b != nil && !f.OfScope && b.liesOn(f, step.Position) && b.admits(f) {
				home = b
			}
		}
		if home == nil {
			home = &bug{trace: f.Trace}
			all = append(all, home)
		}
		home.findings = append(home.findings, f)
		for _, step := range append([]finding.Step{{Position: f.Position}}, f.Trace...) {
			if key := (waypoint{f.Call(), lineOf(step.Position)}); passes[key] == nil {
				passes[key] = home
			}
		}
	}

	for _, b := range all {
		slices.SortStableFunc(b.findings, func(x, y finding.Finding) int { return cmp.Compare(y.Severity, x.Severity) })
	}
	slices.SortStableFunc(all, func(a, b *bug) int { return a.findings[0].Position.Compare(b.findings[0].Position) })
	return all
}

// maxHeadlines keeps a block short enough to take in. A bug breaks fewer rules.
const maxHeadlines = 8

// admits reports whether f can be about the same way as b. If one rule reports
// two lines, there are two ways, as to two handlers behind one dispatcher.
func (b *bug) admits(f finding.Finding) bool {
	return len(b.findings) < maxHeadlines && !slices.ContainsFunc(b.findings, func(other finding.Finding) bool {
		return other.Rule == f.Rule && other.Position != f.Position
	})
}

// liesOn reports whether b sits at a step of f, on a flow from one of f's triggers.
func (b *bug) liesOn(f finding.Finding, step finding.Position) bool {
	first := b.findings[0]
	shared := func(trigger string) bool { return slices.Contains(triggers(first), trigger) }
	return lineOf(first.Position) == lineOf(step) && slices.ContainsFunc(triggers(f), shared)
}

func triggers(f finding.Finding) []string {
	var all []string
	for _, fp := range f.Fingerprints {
		for _, origin := range fp.Origins {
			all = append(all, origin.Trigger)
		}
	}
	return all
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// details returns the facts of all the bug's findings, each once, and those with
// one label together.
func (b *bug) details() []finding.Detail {
	var all []finding.Detail
	for _, f := range b.findings {
		if _, isCut := headline(f); isCut {
			all = append(all, finding.Detail{Label: "in full", Text: f.Message})
		}
		for _, d := range f.Details {
			if !slices.Contains(all, d) {
				all = append(all, d)
			}
		}
	}
	order := slices.Clone(all)
	all = slices.DeleteFunc(all, func(d finding.Detail) bool { // one rule's row may say more than another's
		return slices.ContainsFunc(order, func(other finding.Detail) bool {
			longer := other.Label == d.Label && other.Position == d.Position &&
				strings.HasPrefix(other.Text, d.Text+",")
			return longer || other.Text == d.Text && other.File != "" && d.File == ""
		})
	})
	rank := func(d finding.Detail) int {
		return slices.IndexFunc(order, func(other finding.Detail) bool { return other.Label == d.Label })
	}
	slices.SortStableFunc(all, func(x, y finding.Detail) int { return cmp.Compare(rank(x), rank(y)) })
	return all
}

// maxHeadline is the most characters that a first line has after its position.
const maxHeadline = 160

// headline returns f's message, cut short if the user's own names make it too long.
func headline(f finding.Finding) (text string, isCut bool) {
	room := maxHeadline - len(f.Severity.String()+":  ()"+f.Rule)
	text = Printable(f.Message)
	if chars := []rune(text); len(chars) > room {
		text = string(chars[:room-1])
		if space := strings.LastIndexByte(text, ' '); space > room/2 {
			text = text[:space]
		}
		return text + "…", true
	}
	return text, false
}

// Explain returns the command that prints a rule's page.
func Explain(rule string) string { return "chargeonce explain " + rule }

// Sentence returns all that a finding says but its trace, for a format that has
// room for one text only. place spells the positions of its details.
func Sentence(f finding.Finding, place func(finding.Position) string) string {
	parts := []string{f.Message}
	for _, d := range f.Details {
		parts = append(parts, detailText(d, place))
	}
	return strings.Join(append(parts, Remedy(f)), "; ")
}

func detailText(d finding.Detail, place func(finding.Position) string) string {
	if d.File == "" {
		return d.Label + ": " + d.Text
	}
	return d.Label + ": " + d.Text + " (" + place(d.Position) + ")"
}

// Remedy returns a finding's advice, and the way to its rule's page.
func Remedy(f finding.Finding) string {
	if f.Advice == "" {
		return "see " + Explain(f.Rule)
	}
	return "fix: " + f.Advice + "; see " + Explain(f.Rule)
}
