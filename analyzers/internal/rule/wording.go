package rule

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// Doc returns the rule's page as Analyzer.Doc wants it: the summary line first,
// and no Markdown fences.
func (r Rule) Doc() string {
	_, page, _ := strings.Cut(strings.ReplaceAll(r.Page, "\r\n", "\n"), "\n\n")
	var doc strings.Builder
	code := false
	for line := range strings.Lines(page) {
		switch {
		case strings.HasPrefix(line, "```"):
			code = !code
		case code && line != "\n":
			doc.WriteString("\t" + line)
		default:
			doc.WriteString(strings.TrimPrefix(line, "#"))
		}
	}
	return strings.TrimSpace(doc.String())
}

// Cite names something with its place, as in "uuid.NewString (worker.go:38)".
func Cite(name string, at finding.Position) string {
	return fmt.Sprintf("%s (%s)", name, Place(at))
}

// Place spells a position briefly. The trace has the whole path.
func Place(at finding.Position) string { return fmt.Sprintf("%s:%d", filepath.Base(at.File), at.Line) }

// Repeat names one repeat of a scope, as in "on every redelivery".
func Repeat(kind payment.ScopeKind) string {
	return [...]string{
		payment.Retry:       "attempt",
		payment.Consumer:    "redelivery",
		payment.Transaction: "run after a rollback",
		payment.Schedule:    "run and replica",
		payment.Request:     "resubmitted request",
	}[kind]
}

// ErrorIf returns the severity of a hazard that may or may not move money twice.
func ErrorIf(twice bool) finding.Severity {
	if twice {
		return finding.Error
	}
	return finding.Warning
}
