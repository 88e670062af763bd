package driver

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/chargeonce/chargeonce/analyzers/internal/config"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/output/fix"
	"github.com/chargeonce/chargeonce/analyzers/internal/output/report"
	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
)

// Name is that of the analyzer that Notices returns.
const Name = "chargeonce"

// shared is the engine of the rule packages' own analyzers.
var shared = New(FindConfig)

// Analyzer returns the analyzer of a rule's own package, which runs whether or
// not the configuration enables the rule. Since it may be the only one to run,
// it also reports what Notices does. Marker is any type that no other rule uses.
func Analyzer[Marker any](r rule.Rule) *analysis.Analyzer {
	return reporter(r.Name, r.Doc(), shared, new(ledger[Marker]), func(res *result) []finding.Finding {
		return append(res.checker().Run(r), notices(res)...)
	})
}

// Member returns an analyzer that runs r on the given engine, if its
// configuration enables r. It takes its fact type from own, the rule's Analyzer,
// so a driver can run only one of the two.
func Member(engine *analysis.Analyzer, r rule.Rule, own *analysis.Analyzer) *analysis.Analyzer {
	return reporter(r.Name, r.Doc(), engine, newLedger(own), func(res *result) []finding.Finding {
		if !config.Enabled(res.config, r) {
			return nil
		}
		return res.checker().Run(r)
	})
}

// Notices returns the analyzer that must run beside an engine's Members.
func Notices(engine *analysis.Analyzer) *analysis.Analyzer {
	const doc = "report malformed chargeonce directives, and whatever kept chargeonce from finishing"
	return reporter(Name, doc, engine, new(ledger[result]), notices)
}

func notices(res *result) []finding.Finding {
	all := res.checker().Malformed()
	for _, p := range res.program.Problems {
		all = append(all, finding.Finding{
			Rule:     Name,
			Severity: finding.Error,
			Position: p.Position,
			Message:  "the analysis is incomplete: " + p.Note,
		})
	}
	return all
}

func reporter(
	name, doc string, engine *analysis.Analyzer, fact anyLedger, find func(*result) []finding.Finding,
) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:      name,
		Doc:       doc,
		Requires:  []*analysis.Analyzer{engine},
		FactTypes: []analysis.Fact{fact},
		Run: func(pass *analysis.Pass) (any, error) {
			res := pass.ResultOf[engine].(*result)
			if res.program == nil {
				return nil, nil
			}
			places := newPlaces(pass, res.files[0].Name.Pos())
			for _, f := range unreported(pass, res, find(res)) {
				pass.Report(diagnostic(pass, places, f))
			}
			return nil, nil
		},
	}
}

func diagnostic(pass *analysis.Pass, places *places, f finding.Finding) analysis.Diagnostic {
	d := analysis.Diagnostic{
		Category: f.Severity.String(),
		// The go command prints nothing else.
		Message: fmt.Sprintf("%s: %s (%s)", f.Severity, report.Printable(f.Message), f.Rule),
		Pos:     places.find(f.Position),
	}
	// Drivers show a message on one line, so the rest of what it says is related to it.
	for _, detail := range f.Details {
		at := places.find(cmp.Or(detail.Position, f.Position))
		text := report.Printable(detail.Label + ": " + detail.Text)
		d.Related = append(d.Related, analysis.RelatedInformation{Pos: at, Message: text})
	}
	if f.Rule != Name {
		d.URL = rule.URL(f.Rule)
		d.Related = append(d.Related, analysis.RelatedInformation{
			Pos: d.Pos, Message: report.Printable(report.Remedy(f)),
		})
	}
	for _, step := range f.Trace {
		d.Related = append(d.Related, analysis.RelatedInformation{
			Pos:     places.find(step.Position),
			Message: report.Printable(step.Note),
		})
	}
	if f.Repair != nil {
		d.SuggestedFixes = suggest(pass, f)
	}
	return d
}

// SplitRelated divides a diagnostic's related information into its notes, of
// which the last points to the rule's page, and its trace.
func SplitRelated(d analysis.Diagnostic) (notes, trace []analysis.RelatedInformation) {
	n := 1 + slices.IndexFunc(d.Related, func(r analysis.RelatedInformation) bool {
		return strings.Contains(r.Message, report.Explain(""))
	})
	return d.Related[:n], d.Related[n:]
}

// suggest offers a fix only in the package's own files, the only ones that an
// analyzer may edit.
func suggest(pass *analysis.Pass, f finding.Finding) []analysis.SuggestedFix {
	for _, syntax := range pass.Files {
		file := pass.Fset.File(syntax.FileStart)
		if file.Name() != f.Repair.From.File {
			continue
		}
		text, err := os.ReadFile(file.Name())
		if err != nil || len(text) != file.Size() {
			return nil
		}
		if edit, ok := fix.Suggest(f, text); ok {
			return []analysis.SuggestedFix{{
				Message: edit.Message,
				TextEdits: []analysis.TextEdit{{Pos: file.Pos(edit.Start), End: file.Pos(edit.End),
					NewText: []byte(edit.Text)}},
			}}
		}
	}
	return nil
}
