// Package why tells what the analysis knows about one line of code: the flows
// that pass through it, and the evidence for each of their answers.
package why

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/output/audit"
	"github.com/chargeonce/chargeonce/analyzers/internal/output/report"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// A Program is what a run knows.
type Program struct {
	Dir        string // paths are printed from here
	Flows      []*payment.Flow
	Files      []string // those that it has code from
	UsesStripe bool
	Incomplete bool
	// Judge returns what the rules find on a flow.
	Judge func(*payment.Flow) []Verdict
}

// A Verdict is a finding, and what becomes of it.
type Verdict struct {
	finding.Finding
	Hidden string // why a check does not report it, or "" if it does
}

// Write prints each flow through a line, the least protected first.
func Write(w io.Writer, l *Line, p Program) error {
	l.respell(p.Files)
	intro, flows := p.find(l)
	var b strings.Builder
	fmt.Fprintln(&b, report.Printable(report.Place(p.Dir, l.Position)+": "+intro))
	slices.SortStableFunc(flows, func(a, b *payment.Flow) int { return audit.CompareRisk(b, a) })
	for _, f := range flows {
		fmt.Fprintf(&b, "\n%s\n", report.Printable(cmp.Or(f.Trigger.Name, f.Call.Func)+" -> "+f.Call.Name))
		report.WriteRows(&b, p.evidence(f))
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// find returns the flows to show, and a sentence on what the line is to them. A
// Stripe call's own flows come before those that only pass by.
func (p Program) find(l *Line) (string, []*payment.Flow) {
	for _, within := range []lines{{l.Line, l.Line}, l.statement} {
		calls := slices.DeleteFunc(slices.Clone(p.Flows), func(f *payment.Flow) bool {
			return f.Call.File != l.File || f.Call.Line < within.first || f.Call.Line > within.last
		})
		if len(calls) > 0 {
			return describeCall(audit.Worst(calls))
		}
		if flows := audit.Worst(l.through(p.Flows, within)); len(flows) > 0 {
			return "this line is on " + report.Plural(len(flows), "flow") + ".", flows
		}
	}

	what := "no flow passes through this line"
	if l.read != "" {
		what = l.read + " writes nothing to Stripe, so it is no payment"
	}
	if l.funcName != "" {
		if flows := audit.Worst(l.through(p.Flows, l.function)); len(flows) > 0 {
			count := report.Plural(len(flows), "flow")
			return fmt.Sprintf("no verdict rests on this line, but %s, which holds it, is on %s.", l.funcName,
				count), flows
		}
	}
	return what + ": " + p.absence(l) + ".", nil
}

func describeCall(flows []*payment.Flow) (string, []*payment.Flow) {
	call := slices.MaxFunc(flows, audit.CompareRisk).Call
	if call.Payment {
		return fmt.Sprintf("%s is a payment call, on %s.", call.Name, report.Plural(len(flows), "flow")), flows
	}
	intro := call.Name + " is no payment call: " + cmp.Or(call.Caveat, "a repeat of it moves no money") + "."
	// Only its key is judged, so without one there is nothing more to tell.
	return intro, slices.DeleteFunc(flows, func(f *payment.Flow) bool {
		return f.Key.Text == "" && len(f.Key.Ingredients) == 0
	})
}

// absence says why no flow is near a line.
func (p Program) absence(l *Line) string {
	switch {
	case strings.HasSuffix(l.File, "_test.go"):
		return "test files are not read"
	case p.Incomplete:
		return "the analysis is incomplete, so one may have been missed"
	case !p.UsesStripe:
		return "this module does not use stripe-go"
	case !strings.HasSuffix(l.File, ".go"):
		return "no key or guard of a payment rests on it"
	case l.funcName == "":
		return "it is outside any function"
	case !slices.Contains(p.Files, l.File):
		return "the file was not analysed, as when a build constraint leaves it out (see -tags) " +
			"or it is in another module"
	}
	return l.funcName + " leads to no Stripe write, and makes no key or guard for one"
}
