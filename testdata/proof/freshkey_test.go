package proof_test

import (
	"context"
	"testing"
	"time"

	"proof.test/freshkey/broken"
	"proof.test/freshkey/fixed"
	"proof.test/ledger"
)

// A process claims a bill, charges it and dies. A reconciler finds the claim pending.
func TestFreshKey(t *testing.T) {
	b := newBill("cus_1")
	type reconciler func(context.Context, *ledger.Ledger, time.Duration)
	start := func(w *world, run reconciler, delay time.Duration) *ledger.Ledger {
		w.crash(afterFirstRequest(), func() error { return w.ledger.Collect(w.Context(), b) })
		w.pass(delay)
		replica := w.newReplica()
		w.background(func(ctx context.Context) { run(ctx, replica, tick) })
		return replica
	}
	t.Run("broken", func(t *testing.T) {
		w := newWorld(t)
		start(w, broken.Run, 10*time.Minute)
		w.await("the claim is finished", func() bool { return w.state(b) == "succeeded" })
		w.wantCharges(b, 2)
	})
	t.Run("fixed", func(t *testing.T) {
		w := newWorld(t)
		start(w, fixed.Run, 10*time.Minute)
		w.await("the claim is finished", func() bool { return w.state(b) == "succeeded" })
		w.wantCharges(b, 1)
	})
	t.Run("fixed, key expired", func(t *testing.T) {
		w := newWorld(t)
		replica := start(w, fixed.Run, weekend)
		w.await("the replica has ticked", func() bool { return hasTicked(replica) })
		if got := w.state(b); got != "pending" {
			t.Errorf("the claim is %q, want it left for a person", got)
		}
		w.wantCharges(b, 1)
	})
}
