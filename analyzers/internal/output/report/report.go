// Package report prints the outcome of a run, for people and for other programs.
package report

import (
	"io"
	"path/filepath"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
)

// A Report is the outcome of one run.
type Report struct {
	Findings []finding.Finding // sorted; one about a directive has no trace
	Rules    []rule.Rule       // those that ran, which include the rule of every finding
	Dir      string            // the working directory
	Root     string            // the root of the repository, or Dir if there is none
	Version  string            // of the tool
	Change   Change            // what the comparison with a base revision shows
	Color    bool              // the text format may use terminal colours

	// Secrets are on lines that may hold a credential, and are never quoted. They
	// include those of findings that are not reported.
	Secrets []finding.Position

	UsesStripe bool     // the analysed code mentions stripe-go or a declared payment
	Packages   int      // the matched packages that have code
	Calls      int      // the payment calls seen, safe ones too
	Suppressed int      // the findings that ignore directives took out
	Excluded   int      // the findings in excluded files, and in generated code that nothing calls
	Known      int      // the findings that the baseline or base revision already had
	Problems   []string // why the run is incomplete, if it is
	Notes      []string // what was not checked or has no effect, and cannot hide a finding in the rest
}

// A Format prints a report.
type Format struct {
	Name  string
	Write func(io.Writer, *Report) error
}

// Formats returns the formats, the default first.
func Formats() []Format {
	return []Format{
		{"text", Text},
		{"json", JSON},
		{"sarif", SARIF},
		{"github", GitHub},
		{"markdown", Markdown},
		{"checkstyle", Checkstyle},
	}
}

// Count returns the number of findings of one severity.
func (r *Report) Count(s finding.Severity) int {
	n := 0
	for _, f := range r.Findings {
		if f.Severity == s {
			n++
		}
	}
	return n
}

// Relative returns the path of a file from dir, with forward slashes. A file on
// another volume keeps its absolute path.
func Relative(dir, file string) string {
	if rel, err := filepath.Rel(dir, file); err == nil {
		file = rel
	}
	return filepath.ToSlash(file)
}
