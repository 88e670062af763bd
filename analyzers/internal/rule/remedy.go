package rule

import (
	"strings"

	"github.com/chargeonce/chargeonce/analyzers/internal/payment"
)

// remedy says how to mend a look-alike, going by the words in which the analysis
// tells its flaw. It returns "" for one that is better replaced, such as a read or a map.
func remedy(m payment.NearMiss) string {
	for _, r := range []struct{ flaw, advice string }{
		{"no unique index", "add a unique index on the columns that tell payments apart, so that GUARD can lose"},
		{"outcome dropped", "test the outcome of GUARD, and stop if another run has won"},
		{"wrong way round", "stop on every path on which GUARD is lost or fails"},
		{"only some of the paths", "put GUARD on every path to the call"},
		{"comes after the call", "move GUARD before the call, and stop if another run has won"},
		{"is an upsert", "make GUARD do nothing on a conflict, and stop if it adds no row"},
		{"still open", "commit GUARD before the call"},
		{"is taken on", "take GUARD on " + PaidFor},
		{"may be a timeout", "release GUARD only after a definite refusal, such as a card error"},
		{"expires after", "keep GUARD for as long as the work can come again, or add a claim that lasts"},
		{"by other code", "release GUARD only once Stripe is known not to have made the payment"},
		{"is deleted when", "keep GUARD once the payment is made"},
		{"released", "hold GUARD until the call has returned"},
		{"ends with its", "hold GUARD until the call has returned, or claim the payment and commit"},
	} {
		if strings.Contains(m.Why, r.flaw) {
			return strings.Replace(r.advice, "GUARD", GuardName(m.Guard), 1)
		}
	}
	return ""
}
