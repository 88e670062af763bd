package proof_test

import (
	"testing"

	"proof.test/retrylibrary/broken"
	"proof.test/retrylibrary/fixed"
)

// Stripe charges, its answer is lost, and a retry library tries again.
func TestRetryLibrary(t *testing.T) {
	b := newBill("cus_1")
	t.Run("broken", func(t *testing.T) {
		w := newWorld(t)
		w.loseCalls(1)
		w.must(broken.Collect(w.Context(), w.api, b))
		w.wantCharges(b, 2)
	})
	t.Run("fixed", func(t *testing.T) {
		w := newWorld(t)
		w.loseCalls(1)
		w.must(fixed.Collect(w.Context(), w.ledger, b))
		w.wantCharges(b, 1)

		w.pass(weekend) // the key covered the retry; a later run needs the claim
		w.must(fixed.Collect(w.Context(), w.ledger, b))
		w.wantCharges(b, 1)
	})
}
