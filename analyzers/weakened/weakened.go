// Package weakened defines the rule that reports a change which takes a defence
// from a payment. It needs a base revision, so it has no Analyzer.
// README.md, beside this file, is its manual.
package weakened

import (
	"cmp"
	_ "embed"
	"path/filepath"
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/change/compare"
	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
)

//go:embed README.md
var page string

// Rule is how the suite gets at the rule. Other programs have no use for it.
func Rule() compare.Rule {
	return compare.Rule{Rule: rule.Rule{Name: "weakened", Page: page}, Judge: judge}
}

func judge(c *compare.Comparison) []compare.Verdict {
	var verdicts []compare.Verdict
	for _, m := range c.Matches {
		if m.Kind == compare.OutOfSight && m.Old.Call.Payment {
			verdicts = append(verdicts, outOfSight(c, m))
		} else if loss := c.Loss(m); loss != nil {
			verdicts = append(verdicts, weaker(c, m, loss))
		}
	}
	return verdicts
}

func weaker(c *compare.Comparison, m compare.Match, loss *compare.Loss) compare.Verdict {
	flow := m.New
	f := finding.Finding{
		Severity: finding.Error,
		Position: loss.At,
		Message:  message(flow.Trigger.Name, loss),
		Details:  []finding.Detail{{Label: "trigger", Text: flow.Trigger.Name, Position: flow.Trigger.Position}},
		Advice:   "restore what held, or accept it: " + directiveFor(loss.At),
		Trace:    flow.Route,
	}
	if loss.Unknown || flow.Call.Caveat != "" {
		f.Severity = finding.Warning
	}
	if loss.Unknown {
		f.Advice = "check that it still holds, and declare the function that hides it"
	}
	for _, d := range loss.Defences {
		text := cmp.Or(d.Summary, d.Kind.String())
		f.Details = append(f.Details, finding.Detail{Label: "had", Text: text, Position: placeToday(c, d, flow)})
	}
	if len(loss.Defences) == 0 && loss.Before != "" {
		f.Details = append(f.Details, finding.Detail{Label: "had", Text: loss.Before})
	}
	if !strings.HasSuffix(f.Message, loss.Reason) {
		f.Details = append(f.Details, finding.Detail{Label: "now", Text: loss.Reason})
	}
	f.Details = append(f.Details, finding.Detail{Label: "risk", Text: risk(loss)})
	return compare.Verdict{Finding: f, Flow: flow}
}

// placeToday returns where the user edits what has become of a defence of the base.
func placeToday(c *compare.Comparison, d payment.Defence, flow *payment.Flow) finding.Position {
	for _, miss := range flow.Misses {
		if d.Query != "" && miss.Query == d.Query {
			return miss.Place()
		}
	}
	return c.Diff.Similar(d.Position)
}

// directiveFor spells the comment that accepts a loss, in the language of its line.
func directiveFor(at finding.Position) string {
	if strings.EqualFold(filepath.Ext(at.File), ".sql") {
		return "-- chargeonce:ignore weakened REASON"
	}
	return "//chargeonce:ignore weakened REASON"
}

// message leaves out first the reason's consequence, and then the trigger's name,
// if there is no room for them. The details have both.
func message(trigger string, loss *compare.Loss) string {
	cause, _, _ := strings.Cut(loss.Reason, ", so ")
	brief, _, _ := strings.Cut(cause, ", ")
	what := " " + harm(loss) + ": "
	return rule.Fit(trigger+what+loss.Reason, trigger+what+cause, trigger+what+brief, "this flow"+what+cause)
}

func harm(loss *compare.Loss) string {
	verb := "no longer holds"
	if loss.Unknown {
		verb = "may no longer hold"
	}
	last := len(loss.Against) - 1
	switch last {
	case -1:
		return "no longer holds if it is sent again under a new ID"
	case 0:
		return verb + " against a " + loss.Against[0]
	}
	return verb + " against a " + strings.Join(loss.Against[:last], ", ") + " or " + loss.Against[last]
}

// risk tells how the likeliest of the losses makes a customer pay twice.
func risk(loss *compare.Loss) string {
	if len(loss.Against) == 0 {
		return "its only claim is on what the sender sends, so another Idempotency-Key or message ID pays again"
	}
	return map[string]string{
		"repeat": "if the call times out and the code runs again, it pays again",
		"race":   "two runs at once both pay",
		"replay": "a run after Stripe has forgotten the key pays again",
	}[loss.Against[0]]
}

// outOfSight reports a flow of the base, at the lines that it has today.
func outOfSight(c *compare.Comparison, m compare.Match) compare.Verdict {
	flow := *m.Old
	flow.Route = nil
	flow.Trigger.Position = c.Diff.Similar(m.Old.Trigger.Position)
	flow.Call.Position = c.Diff.Similar(m.Old.Call.Position)
	at := cmp.Or(c.Causes.Route(m.Old), flow.Trigger.Position, flow.Call.Position)
	at.Column = max(at.Column, 1)
	return compare.Verdict{Flow: &flow, Finding: finding.Finding{
		Severity: finding.Warning,
		Position: at,
		Message:  flow.Trigger.Name + " is no longer seen to reach " + flow.Call.Name + ", although both remain",
		Details:  []finding.Detail{{Label: "trigger", Text: flow.Trigger.Name, Position: flow.Trigger.Position}},
		Advice:   "if it still pays, nothing checks that now: call the code in a way that can be followed",
	}}
}
