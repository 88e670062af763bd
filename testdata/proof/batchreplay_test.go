package proof_test

import (
	"testing"
	"time"

	"proof.test/batchreplay/broken"
	"proof.test/batchreplay/fixed"
)

// The consumer dies on the last record of a batch, and the whole batch comes back.
func TestBatchReplay(t *testing.T) {
	first, second, last := newBill("cus_1"), newBill("cus_2"), newBill("cus_3")
	scenario := func(w *world, c kafkaConsumer) {
		p := w.newPartition(first, second, last)
		w.crash(beforeRequest(3), func() error { return p.feed(c) })
		w.must(p.feed(c))
	}
	t.Run("broken", func(t *testing.T) {
		w := newWorld(t)
		scenario(w, broken.Consumer{Stripe: w.api})
		w.wantCharges(first, 2)
		w.wantCharges(second, 2)
		w.wantCharges(last, 1)
	})
	t.Run("fixed", func(t *testing.T) {
		w := newWorld(t)
		scenario(w, fixed.Consumer{Ledger: w.ledger})
		w.wantCharges(last, 0) // claimed and never sent, so it is the reconciler's

		w.pass(10 * time.Minute)
		w.must(w.ledger.Reconcile(w.Context()))
		w.wantCharges(first, 1)
		w.wantCharges(second, 1)
		w.wantCharges(last, 1)
	})
}
