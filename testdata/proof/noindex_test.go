package proof_test

import (
	"testing"

	amqp "github.com/rabbitmq/amqp091-go"

	"proof.test/noindex/broken"
	"proof.test/noindex/fixed"
)

// A bill is published again after Stripe has forgotten its key, so only the claim can stop it.
func TestNoIndex(t *testing.T) {
	b := newBill("cus_1")
	publishTwice := func(w *world, handle func(amqp.Delivery) error) {
		for range 2 {
			q := &queue{ready: [][]byte{w.encode(b)}}
			w.must(q.feed(handle))
			w.pass(weekend)
		}
	}
	t.Run("broken", func(t *testing.T) {
		w := newWorld(t)
		publishTwice(w, func(d amqp.Delivery) error { return broken.Handle(w.Context(), w.pool, w.api, d) })
		w.wantCharges(b, 2)
	})
	t.Run("the same code with a unique index", func(t *testing.T) {
		w := newWorld(t)
		w.exec(`CREATE UNIQUE INDEX ON receipts (customer, reference)`)
		publishTwice(w, func(d amqp.Delivery) error { return broken.Handle(w.Context(), w.pool, w.api, d) })
		w.wantCharges(b, 1)
	})
	t.Run("fixed", func(t *testing.T) {
		w := newWorld(t)
		publishTwice(w, func(d amqp.Delivery) error { return fixed.Handle(w.Context(), w.ledger, d) })
		w.wantCharges(b, 1)
	})
}
