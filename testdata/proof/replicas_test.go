package proof_test

import (
	"context"
	"testing"
	"time"

	amqp "github.com/rabbitmq/amqp091-go"

	"proof.test/billing"
	"proof.test/ledger"
	"proof.test/replicas/broken"
	"proof.test/replicas/fixed"
	"proof.test/replicas/queued"
)

const tick = 5 * time.Millisecond

// Three replicas tick while Stripe is still working on the first charge.
func TestReplicas(t *testing.T) {
	b := newBill("cus_1")
	t.Run("broken", func(t *testing.T) {
		w := newWorld(t)
		overlap(w, b, func(ctx context.Context, l *ledger.Ledger) { broken.Run(ctx, l.Pool, l.Stripe, tick) })
		w.wantCharges(b, 3)
	})
	t.Run("fixed", func(t *testing.T) {
		w := newWorld(t)
		overlap(w, b, func(ctx context.Context, l *ledger.Ledger) { fixed.Run(ctx, l, tick) })
		w.wantCharges(b, 1)
	})
}

// The claim alone would pass TestReplicas, so the lock is tested by itself.
func TestReplicasRespectTheLock(t *testing.T) {
	w, b := newWorld(t), newBill("cus_1")
	w.owe(b)
	other, err := w.pool.Acquire(w.Context())
	w.must(err)
	defer other.Release()
	_, err = other.Exec(w.Context(), `SELECT pg_advisory_lock($1)`, fixed.BillingLock)
	w.must(err)

	replica := w.newReplica()
	w.background(func(ctx context.Context) { fixed.Run(ctx, replica, tick) })
	w.await("the replica has ticked", func() bool { return hasTicked(replica) })
	w.wantCharges(b, 0)

	_, err = other.Exec(w.Context(), `SELECT pg_advisory_unlock($1)`, fixed.BillingLock)
	w.must(err)
	w.await("the bill is paid", func() bool { return w.state(b) == "succeeded" })
	w.wantCharges(b, 1)
}

// The trigger is published three times, to three replicas at once, and once
// more after the key has expired.
func TestReplicasTriggeredFromQueue(t *testing.T) {
	w, b := newWorld(t), newBill("cus_1")
	w.owe(b)
	trigger := func(l *ledger.Ledger) error {
		q := &queue{ready: [][]byte{[]byte(b.Reference)}}
		return q.feed(func(d amqp.Delivery) error { return queued.BillPeriod(w.Context(), l, d) })
	}
	all := []*ledger.Ledger{w.newReplica(), w.newReplica(), w.newReplica()}
	held, release := w.hold()
	results := make(chan error, len(all))
	for _, replica := range all {
		go func() { results <- trigger(replica) }()
	}
	w.await("each replica is at Stripe or done", func() bool { return int(held.Load())+len(results) == len(all) })
	release()
	for range all {
		w.must(<-results)
	}
	w.pass(weekend)
	w.must(trigger(w.ledger))
	w.wantCharges(b, 1)
}

// overlap runs three replicas, and keeps their charges in flight until each
// has either sent one or ticked several times without doing so.
func overlap(w *world, b billing.Bill, run func(context.Context, *ledger.Ledger)) {
	w.owe(b)
	all := []*ledger.Ledger{w.newReplica(), w.newReplica(), w.newReplica()}
	held, release := w.hold()
	defer release()
	for _, replica := range all {
		w.background(func(ctx context.Context) { run(ctx, replica) })
	}
	ticked := func() (n int) {
		for _, replica := range all {
			if hasTicked(replica) {
				n++
			}
		}
		return n
	}
	w.await("each replica is at Stripe or idle", func() bool {
		return held.Load() > 0 && int(held.Load())+ticked() >= len(all)
	})
	release()
	w.await("the charges have landed", func() bool {
		return w.stripe.Charges(b.Customer) == int(held.Load()) && ticked() == len(all)
	})
}

// hasTicked reports whether the replica has used its pool more often than one run does.
func hasTicked(replica *ledger.Ledger) bool { return replica.Pool.Stat().AcquireCount() >= 10 }
