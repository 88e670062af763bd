package proof_test

import (
	"testing"

	"proof.test/retrydecorator/broken"
	"proof.test/retrydecorator/fixed"
)

// Stripe charges, its answer is lost, and a decorator tries again.
func TestRetryDecorator(t *testing.T) {
	b := newBill("cus_1")
	t.Run("broken", func(t *testing.T) {
		w := newWorld(t)
		w.loseCalls(1)
		w.must(broken.New(w.api).Handle(w.Context(), b))
		w.wantCharges(b, 2)
	})
	t.Run("fixed", func(t *testing.T) {
		w := newWorld(t)
		w.loseCalls(1)
		w.must(fixed.New(w.ledger).Handle(w.Context(), b))
		w.wantCharges(b, 1)

		w.pass(weekend) // the key covered the retry; a later run needs the claim
		w.must(fixed.New(w.ledger).Handle(w.Context(), b))
		w.wantCharges(b, 1)
	})
}
