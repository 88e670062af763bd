package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
)

// A long trace shows its first step and its last few. The middle is mostly middleware.
const (
	maxSteps  = 8
	lastSteps = 5
)

// PathRows returns a row for each step, with places from dir. A function that one
// step calls is not named again by the next.
func PathRows(dir string, steps []finding.Step) []Row {
	var rows []Row
	for i, step := range steps {
		text := step.Note
		caller, callee, isCall := strings.Cut(text, " calls ")
		if isCall && i > 0 && strings.HasSuffix(steps[i-1].Note, " calls "+caller) {
			text = "which calls " + callee
		}
		rows = append(rows, Row{"path", text, Place(dir, step.Position)})
	}
	return rows
}

// pathRows returns the rows of a bug's trace. It leaves out the middle of a long
// one, up to the first step on which a finding sits.
func (b *bug) pathRows(dir string) []Row {
	if len(b.trace) <= maxSteps {
		return PathRows(dir, b.trace)
	}
	resume := len(b.trace) - lastSteps
	if i := slices.IndexFunc(b.trace[1:resume], b.sitsOn); i >= 0 {
		resume = 1 + i
	}
	skipped := resume - 1
	if skipped < 2 {
		return PathRows(dir, b.trace)
	}
	gap := Row{Label: "path", Text: fmt.Sprintf("… %d more steps, which chargeonce why shows", skipped)}
	return slices.Concat(PathRows(dir, b.trace[:1]), []Row{gap}, PathRows(dir, b.trace[resume:]))
}

func (b *bug) sitsOn(step finding.Step) bool {
	return slices.ContainsFunc(b.findings, func(f finding.Finding) bool {
		return lineOf(f.Position) == lineOf(step.Position)
	})
}
