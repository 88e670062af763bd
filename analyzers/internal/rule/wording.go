package rule

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/chargeonce/chargeonce/analyzers/internal/finding"
	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// A message reads "WHAT HAPPENS: CAUSE". It must stand alone, since go vet prints
// nothing else. It says "pays" of what was shown, and "may pay" of the rest.

// PaidFor is what advice tells the user to make a key from.
const PaidFor = "what is being paid for, such as the order's ID"

const lateReplay = "a late replay may pay again"

// Fit returns the first wording that fits in a first line, or else the last.
func Fit(wordings ...string) string {
	for _, text := range wordings {
		if utf8.RuneCountInString(text) <= finding.MaxMessage {
			return text
		}
	}
	return wordings[len(wordings)-1]
}

// CiteFrom names something for a finding that sits at from. If it is on another
// line, its place follows, as in "uuid.NewString (worker.go:38)".
func CiteFrom(from finding.Position, name string, at finding.Position) string {
	if at.File == "" || at.File == from.File && at.Line == from.Line {
		return name
	}
	return fmt.Sprintf("%s (%s:%d)", name, filepath.Base(at.File), at.Line)
}

// Callee cites a flow's Stripe call. The place also keeps apart the findings on
// one line about two calls, which would be merged if they said the same.
func Callee(flow *payment.Flow, from finding.Position) string {
	return CiteFrom(from, flow.Call.Name, flow.Call.Position)
}

// Harm says what comes of a scope's repeat if no key stops it: once with the
// trigger's address, and once without. With no scope, it is that of any second run.
func Harm(flow *payment.Flow, scope *payment.Scope) (full, brief string) {
	verb := " pays"
	if Severity(flow, true) != finding.Error || len(flow.Scopes) == 0 { // nothing is seen to run it again
		verb = " may pay"
	}
	if scope != nil && scope.Kind == payment.Schedule {
		if flow.Race.Holds || flow.Lock != nil && !flow.Lock.Pooled { // the replicas are kept apart
			return "a later run" + verb + " again", "a later run" + verb + " again"
		}
		return "each replica" + verb, "each replica" + verb
	}
	full, brief = repeat(flow, scope)
	return full + verb + " again", brief + verb + " again"
}

// repeat names one repeat of a scope, which may be nil.
func repeat(flow *payment.Flow, scope *payment.Scope) (full, brief string) {
	trigger := flow.Trigger
	if scope == nil {
		if trigger.Kind == payment.Command {
			return "a rerun of " + trigger.Name, "a rerun"
		}
		return "a second run", "a second run"
	}
	brief = [...]string{
		payment.Retry:       "a retry after a timeout",
		payment.Consumer:    "a redelivery",
		payment.Transaction: "a run after a rollback",
		payment.Schedule:    "a second replica",
		payment.Request:     "a resubmitted request",
	}[scope.Kind]

	// A consumer that another one leads to does not have the trigger's address.
	isOutermost := flow.In(scope.Kind)[0].Site == scope.Site
	named := trigger.Address != "" && isOutermost
	switch {
	case named && scope.Kind == payment.Request && trigger.Kind == payment.Route:
		if hasVerb := strings.Contains(trigger.Address, " "); hasVerb {
			return "a resubmitted " + trigger.Address, brief
		}
		return brief + " to " + trigger.Address, brief
	case named && scope.Kind == payment.Consumer && trigger.Kind == payment.Message:
		return brief + " to " + trigger.Name, brief
	}
	return brief, brief
}

// Residue says what harm is left on a flow that has no sound key, and whose guards
// stop a prompt repeat.
func Residue(flow *payment.Flow) string {
	switch {
	case !flow.Race.Holds:
		return "two runs at once may both pay"
	case !flow.Replay.Holds:
		return lateReplay
	}
	return "a payment left pending cannot be resent safely"
}

// keyLife spells how long Stripe keeps a call's key.
func keyLife(call payment.Call) string {
	const day = 24
	if call.KeyLife > day {
		return fmt.Sprintf("%d days", call.KeyLife/day)
	}
	return "24 hours"
}

// Severity returns that of a hazard on a flow, given whether it would move money
// twice. It is no error if Stripe may refuse the repeat, or if a guard or a call on
// the way could not be seen.
func Severity(flow *payment.Flow, twice bool) finding.Severity {
	unseen := slices.ContainsFunc(flow.Doubts, func(d payment.Doubt) bool {
		aboutKey := flow.Key.Doubt != nil && d == *flow.Key.Doubt
		return d.Evidence == payment.Unknown && !aboutKey
	})
	if twice && flow.Call.Caveat == "" && !unseen {
		return finding.Error
	}
	return finding.Warning
}
