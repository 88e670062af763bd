package proof_test

import (
	"testing"
	"time"

	"proof.test/redelivery/broken"
	"proof.test/redelivery/fixed"
)

// The consumer dies between the charge and the offset commit, and the record comes back.
func TestRedelivery(t *testing.T) {
	b := newBill("cus_1")
	scenario := func(w *world, delay time.Duration, c kafkaConsumer) {
		p := w.newPartition(b)
		w.crash(afterFirstRequest(), func() error { return p.feed(c) })
		w.pass(delay)
		w.must(p.feed(c))
	}
	t.Run("broken", func(t *testing.T) {
		w := newWorld(t)
		scenario(w, time.Minute, broken.Consumer{Stripe: w.api})
		w.wantCharges(b, 2)
	})
	t.Run("fixed", func(t *testing.T) {
		w := newWorld(t)
		scenario(w, weekend, fixed.Consumer{Ledger: w.ledger}) // too late for the key alone
		w.wantCharges(b, 1)
	})
}
