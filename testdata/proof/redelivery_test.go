package proof_test

import (
	"testing"

	"proof.test/redelivery/broken"
	"proof.test/redelivery/fixed"
)

// The consumer dies between the charge and the offset commit, and the record comes back.
func TestRedelivery(t *testing.T) {
	b := newBill("cus_1")
	scenario := func(w *world, c kafkaConsumer) {
		p := w.newPartition(b)
		w.crash(afterRequest(1), func() error { return p.feed(c) })
		w.must(p.feed(c))
	}
	t.Run("broken", func(t *testing.T) {
		w := newWorld(t)
		scenario(w, broken.Consumer{Stripe: w.api})
		w.wantCharges(b, 2)
	})
	t.Run("fixed", func(t *testing.T) {
		w := newWorld(t)
		scenario(w, fixed.Consumer{Ledger: w.ledger})
		w.wantCharges(b, 1)
	})
}
