package proof_test

import (
	"testing"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"proof.test/billing"
	"proof.test/jobattempt/broken"
	"proof.test/jobattempt/fixed"
)

// The save after the charge fails, and the job runs again with the next attempt number.
func TestJobAttempt(t *testing.T) {
	b := newBill("cus_1")
	t.Run("broken", func(t *testing.T) {
		w := newWorld(t)
		runJobTwice(w, time.Minute, b, &broken.Worker{Pool: w.pool, Stripe: w.api}, broken.Args{Bill: b})
		w.wantCharges(b, 2)
	})
	t.Run("fixed", func(t *testing.T) {
		w := newWorld(t)
		runJobTwice(w, weekend, b, &fixed.Worker{Ledger: w.ledger}, fixed.Args{Bill: b})
		w.wantCharges(b, 1)
	})
}

func runJobTwice[A river.JobArgs](w *world, delay time.Duration, b billing.Bill, worker river.Worker[A], args A) {
	attempt := func(n int) error {
		return worker.Work(w.Context(), &river.Job[A]{JobRow: &rivertype.JobRow{ID: 1, Attempt: n}, Args: args})
	}
	w.owe(b)
	w.failOnce()
	w.mustFail(attempt(1))
	w.pass(delay)
	w.must(attempt(2))
}
