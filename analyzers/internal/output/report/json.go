package report

import (
	"encoding/json"
	"io"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/output/secret"
	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
)

type jsonReport struct {
	Findings []jsonFinding `json:"findings"`
	Summary  jsonSummary   `json:"summary"`
	Problems []string      `json:"problems"`
	Notes    []string      `json:"notes"`
	Change   *jsonChange   `json:"change,omitempty"`
}

type jsonFinding struct {
	Rule         string       `json:"rule"`
	Severity     string       `json:"severity"`
	File         string       `json:"file"`
	Line         int          `json:"line"`
	Column       int          `json:"column"`
	Message      string       `json:"message"`
	Details      []jsonDetail `json:"details"`
	Advice       string       `json:"advice"`
	Help         string       `json:"help"`
	Fingerprints []string     `json:"fingerprints"`
	Trace        []jsonStep   `json:"trace"`
}

type jsonDetail struct {
	Label string `json:"label"`
	Text  string `json:"text"`
	File  string `json:"file,omitempty"`
	Line  int    `json:"line,omitempty"`
}

type jsonStep struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Note string `json:"note"`
}

type jsonSummary struct {
	Errors       int `json:"errors"`
	Warnings     int `json:"warnings"`
	Known        int `json:"known"`
	Suppressed   int `json:"suppressed"`
	Excluded     int `json:"excluded"`
	PaymentCalls int `json:"paymentCalls"`
	Packages     int `json:"packages"`
}

// JSON prints the report as one object. An empty list is never null.
func JSON(w io.Writer, r *Report) error {
	out := jsonReport{
		Findings: []jsonFinding{},
		Change:   r.jsonChange(),
		Problems: append([]string{}, r.Problems...),
		Notes:    append([]string{}, r.Notes...),
		Summary: jsonSummary{
			Errors:       r.Count(finding.Error),
			Warnings:     r.Count(finding.Warning),
			Known:        r.Known,
			Suppressed:   r.Suppressed,
			Excluded:     r.Excluded,
			PaymentCalls: r.Calls,
			Packages:     r.Packages,
		},
	}
	for _, f := range r.Findings {
		item := jsonFinding{
			Rule:         f.Rule,
			Severity:     f.Severity.String(),
			File:         Relative(r.Dir, f.File),
			Line:         f.Line,
			Column:       f.Column,
			Message:      f.Message,
			Details:      []jsonDetail{},
			Advice:       f.Advice,
			Help:         rule.URL(f.Rule),
			Fingerprints: []string{},
			Trace:        []jsonStep{},
		}
		for _, d := range f.Details {
			item.Details = append(item.Details, jsonDetail{d.Label, d.Text, Relative(r.Dir, d.File), d.Line})
		}
		for _, fp := range f.Fingerprints {
			item.Fingerprints = append(item.Fingerprints, fp.ID)
		}
		for _, step := range f.Trace {
			item.Trace = append(item.Trace, jsonStep{Relative(r.Dir, step.File), step.Line, step.Note})
		}
		out.Findings = append(out.Findings, item)
	}
	return WriteJSON(w, out)
}

// WriteJSON prints a value as indented JSON, with Stripe's secrets masked.
func WriteJSON(w io.Writer, v any) error {
	var b strings.Builder
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	if err := enc.Encode(v); err != nil {
		return err
	}
	_, err := io.WriteString(w, secret.Mask(b.String()))
	return err
}
