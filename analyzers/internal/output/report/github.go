package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
)

// maxAnnotations is how many of each severity GitHub's runner keeps of one step.
// It drops the rest without a word.
const maxAnnotations = 10

// An annotation is a workflow command that GitHub shows beside the code.
type annotation struct {
	severity   finding.Severity
	properties string
	lines      []string
}

// GitHub prints workflow commands, which GitHub Actions shows as annotations.
func GitHub(w io.Writer, r *Report) error {
	data := strings.NewReplacer("%", "%25", "\n", "%0A")

	var b strings.Builder
	r.writeChangeCommands(&b)
	all := r.annotations()
	total, shown := map[finding.Severity]int{}, map[finding.Severity]int{}
	for _, a := range all {
		total[a.severity]++
	}
	for _, a := range all {
		// The last one that the runner keeps says how many more there are.
		if shown[a.severity] == maxAnnotations-1 && total[a.severity] > maxAnnotations {
			writeToLog(&b, a)
			continue
		}
		shown[a.severity]++
		fmt.Fprintf(&b, "::%s %s::%s\n", a.severity, a.properties, data.Replace(strings.Join(a.lines, "\n")))
	}
	for _, s := range []finding.Severity{finding.Error, finding.Warning} {
		if more := total[s] - shown[s]; more > 0 {
			fmt.Fprintf(&b, "::%s title=chargeonce::%d more %[1]ss have no annotation, since GitHub shows only %[3]d. "+
				"The step's log lists them.\n", s, more, maxAnnotations)
		}
	}
	fmt.Fprintln(&b, r.Summary())
	_, err := io.WriteString(w, b.String())
	return err
}

// annotations returns them in the order in which they deserve a place: problems,
// then the first finding of each bug, then the other findings.
func (r *Report) annotations() []annotation {
	var first, rest []annotation
	for _, problem := range r.Problems {
		first = append(first, annotation{finding.Error, "title=chargeonce is incomplete", []string{Printable(problem)}})
	}
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	columns := columns{}
	for _, bug := range bugs(r.Findings) {
		for i, f := range bug.findings {
			a := annotation{severity: f.Severity, lines: r.annotationLines(f)}
			a.properties = fmt.Sprintf("file=%s,line=%d,col=%d,title=chargeonce (%s)",
				Printable(property.Replace(r.fromRoot(f.File))), f.Line, columns.of(f.Position), f.Rule)
			if i == 0 {
				first = append(first, a)
			} else {
				rest = append(rest, a)
			}
		}
	}
	return append(first, rest...)
}

func (r *Report) annotationLines(f finding.Finding) []string {
	// The log shows the message alone, so it starts with the place.
	lines := []string{r.place(f.Position) + ": " + f.Message}
	for _, d := range f.Details {
		lines = append(lines, detailText(d, r.place))
	}
	lines = append(lines, Remedy(f))
	for _, step := range f.Trace {
		lines = append(lines, "    "+r.place(step.Position)+": "+step.Note)
	}
	for i, line := range lines {
		lines[i] = Printable(line)
	}
	return lines
}

// writeToLog prints an annotation as plain lines. The runner takes a line for a
// command if it starts with "::", after any spaces, or holds "##[".
func writeToLog(b *strings.Builder, a annotation) {
	lead := a.severity.String() + ": "
	for _, line := range a.lines {
		b.WriteString(lead + strings.ReplaceAll(line, "##[", "## [") + "\n")
		lead = "  | "
	}
}
