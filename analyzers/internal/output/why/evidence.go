package why

import (
	"slices"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/output/report"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
	"github.com/chargeonce/chargeonce/analyzers/internal/rule"
)

// A table gathers rows, each once.
type table struct {
	dir  string
	rows []report.Row
}

func (t *table) add(label, text string, at finding.Position) {
	if row := (report.Row{Label: label, Text: text, Place: report.Place(t.dir, at)}); !slices.Contains(t.rows, row) {
		t.rows = append(t.rows, row)
	}
}

// evidence returns a flow's answers, and then all that they rest on.
func (p Program) evidence(f *payment.Flow) []report.Row {
	t := &table{dir: p.Dir}
	var nowhere finding.Position
	if f.Call.Payment {
		t.add("repeat", answer(f.Repeat), nowhere)
		t.add("race", answer(f.Race), nowhere)
		t.add("replay", answer(f.Replay), nowhere)
	}
	if f.Trigger.Name != "" {
		t.add("trigger", rule.DescribeTrigger(f.Trigger), f.Trigger.Position)
	}
	t.rows = append(t.rows, report.PathRows(p.Dir, f.Route)...)
	if f.Call.Caveat != "" {
		t.add("caveat", f.Call.Caveat, nowhere)
	}
	for _, s := range f.Scopes {
		t.add("scope", s.Kind.String()+": "+s.Note, s.Position)
	}
	for _, d := range rule.KeyFacts(f.Key) {
		t.add(d.Label, d.Text, d.Position)
	}
	t.addGuards(f)
	for _, note := range f.Notes {
		t.add("note", note.Note, note.Position)
	}
	for _, d := range f.Doubts {
		t.add(d.Evidence.String(), d.Note, d.Position)
	}

	verdicts := p.Judge(f)
	for _, v := range verdicts {
		text := v.Severity.String() + ": " + v.Message + " (" + v.Rule + ")"
		if v.Hidden != "" {
			text += "; not reported, because " + v.Hidden
		}
		t.add("finding", text, v.Position)
	}
	if len(verdicts) == 0 {
		t.add("finding", "none"+excuse(f), nowhere)
	}
	return t.rows
}

func answer(a payment.Answer) string {
	word := "no"
	switch {
	case a.Evidence == payment.Unknown:
		word = "unknown"
	case a.Holds && a.Evidence == payment.Assumed:
		word = "yes, assumed"
	case a.Holds:
		word = "yes"
	}
	if a.Why == "" {
		return word
	}
	return word + ": " + a.Why
}

// excuse says why a flow that is open to a replay has no finding.
func excuse(f *payment.Flow) string {
	needsClaim := slices.ContainsFunc(f.Scopes, func(s payment.Scope) bool { return s.Kind != payment.Request })
	switch {
	case !f.Call.Payment || f.Replay.Holds || !f.Key.Stable() || needsClaim:
		return ""
	case len(f.Scopes) > 0:
		return ": a stable key is enough for a request, which a client resubmits soon or not at all"
	}
	return ": a stable key is enough where no code is seen to repeat the call"
}

func (t *table) addGuards(f *payment.Flow) {
	for _, d := range f.Defences {
		text := rule.GuardName(d.Guard) + " holds (" + d.Summary + ")"
		if d.Evidence != payment.Seen {
			text += ", " + d.Evidence.String()
		}
		if d.On == payment.OnDelivery {
			text += "; it is on what the sender chose, so the same payment sent anew passes it"
		}
		t.add("guard", text, d.Place())
		if d.Index.File != "" {
			t.add("guard", "its unique index is declared here", d.Index)
		}
	}
	for _, m := range f.Misses {
		verdict := " does not hold: it "
		if slices.ContainsFunc(f.Defences, func(d payment.Defence) bool { return d.Site == m.Site }) {
			verdict = " is no claim: it "
		}
		t.add("guard", rule.GuardName(m.Guard)+verdict+m.Why, m.Place())
	}
	if f.Call.Payment && len(f.Defences)+len(f.Misses) == 0 {
		t.add("guard", "none: no claim, lock, prior check or age limit comes before the call", finding.Position{})
	}
}
