package proof_test

import (
	"testing"
	"time"

	amqp "github.com/rabbitmq/amqp091-go"

	"proof.test/aggregator/broken"
	"proof.test/aggregator/fixed"
	"proof.test/billing"
)

// The consumer dies between charging an order and closing its group, and the
// order's last line completes the group again.
func TestAggregator(t *testing.T) {
	b := newBill("cus_1")
	b.Reference = "order-17"
	scenario := func(w *world, delay time.Duration, handle func(amqp.Delivery) error) {
		q := &queue{ready: [][]byte{
			w.encode(billing.Line{Bill: b, Number: 1, Of: 2}),
			w.encode(billing.Line{Bill: b, Number: 2, Of: 2}),
		}}
		w.crash(afterFirstRequest(), func() error { return q.feed(handle) })
		w.pass(delay)
		w.must(q.feed(handle))
	}
	t.Run("broken", func(t *testing.T) {
		w := newWorld(t)
		scenario(w, time.Minute, func(d amqp.Delivery) error { return broken.Handle(w.Context(), w.pool, w.api, d) })
		w.wantCharges(b, 2)
	})
	t.Run("fixed", func(t *testing.T) {
		w := newWorld(t)
		scenario(w, weekend, func(d amqp.Delivery) error { return fixed.Handle(w.Context(), w.ledger, d) })
		w.wantCharges(b, 1)
	})
}
