package proof_test

import (
	"testing"

	"proof.test/rollback/broken"
	"proof.test/rollback/fixed"
)

// A statement fails late in the transaction, the bill is restored, and the next poll takes it again.
func TestRollback(t *testing.T) {
	b := newBill("cus_1")
	scenario := func(w *world, poll func() error) {
		w.owe(b)
		w.failOnce()
		w.mustFail(poll())
		w.pass(weekend)
		w.must(poll())
	}
	t.Run("broken", func(t *testing.T) {
		w := newWorld(t)
		scenario(w, func() error { return broken.Poll(w.Context(), w.pool, w.api) })
		w.wantCharges(b, 2)
	})
	t.Run("fixed", func(t *testing.T) {
		w := newWorld(t)
		scenario(w, func() error { return fixed.Poll(w.Context(), w.ledger) })
		w.wantCharges(b, 1)
	})
}
