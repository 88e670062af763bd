package proof_test

import (
	"testing"

	amqp "github.com/rabbitmq/amqp091-go"

	"proof.test/deadletter/broken"
	"proof.test/deadletter/fixed"
)

// Stripe charges, the answers to all three attempts are lost, and the message
// is parked. Someone replays it after the key has expired.
func TestDeadLetter(t *testing.T) {
	b := newBill("cus_1")
	scenario := func(w *world, handle func(amqp.Delivery) error) {
		q := &queue{ready: [][]byte{w.encode(b)}}
		w.loseCalls(3)
		w.must(q.feed(handle))
		if len(q.dead) != 1 {
			w.Fatal("the message was not parked")
		}
		w.wantCharges(b, 1) // so far the key has held

		w.pass(weekend)
		q.replay()
		w.must(q.feed(handle))
	}
	t.Run("broken", func(t *testing.T) {
		w := newWorld(t)
		scenario(w, func(d amqp.Delivery) error { return broken.Handle(w.Context(), w.api, d) })
		w.wantCharges(b, 2)
	})
	t.Run("fixed", func(t *testing.T) {
		w := newWorld(t)
		scenario(w, func(d amqp.Delivery) error { return fixed.Handle(w.Context(), w.ledger, d) })
		w.wantCharges(b, 1)
	})
}
