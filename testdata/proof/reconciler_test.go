package proof_test

import (
	"context"
	"testing"
	"time"

	"proof.test/fakestripe"
)

// A process dies after its claim. Wherever it died, and however late the
// reconciler comes, the bill ends up paid once.
func TestReconcilerFinishesClaims(t *testing.T) {
	for _, test := range []struct {
		name    string
		crash   crashPoint
		charged int // by the process that died
		delay   time.Duration
	}{
		{"before the charge", beforeRequest(1), 0, 10 * time.Minute},
		{"before the charge, key expired", beforeRequest(1), 0, weekend},
		{"after the charge", afterFirstRequest(), 1, 10 * time.Minute},
		{"after the charge, key expired", afterFirstRequest(), 1, weekend},
	} {
		t.Run(test.name, func(t *testing.T) {
			w, b := newWorld(t), newBill("cus_1")
			collect := func() error { return w.ledger.Collect(w.Context(), b) }
			w.crash(test.crash, collect)
			w.must(collect()) // a redelivery loses the claim, and repairs nothing
			w.wantCharges(b, test.charged)

			w.pass(test.delay)
			for range 3 {
				replica := w.newReplica()
				w.background(func(ctx context.Context) { replica.RunReconciler(ctx, tick) })
			}
			w.await("the claim is finished", func() bool { return w.state(b) == "succeeded" })
			w.wantCharges(b, 1)
		})
	}
}

func TestReconcilerLeasesItsRows(t *testing.T) {
	w, b := newWorld(t), newBill("cus_1")
	reconcile := func() error { return w.ledger.Reconcile(w.Context()) }
	w.crash(beforeRequest(1), func() error { return w.ledger.Collect(w.Context(), b) })
	w.must(reconcile()) // the claim is still its winner's
	w.wantCharges(b, 0)

	w.pass(10 * time.Minute)
	w.crash(beforeRequest(1), reconcile)
	w.must(reconcile()) // and now the dead reconciler's
	w.wantCharges(b, 0)

	w.pass(10 * time.Minute)
	w.must(reconcile())
	w.wantCharges(b, 1)
}

func TestReconcilerIsNotMisledByAnotherPeriod(t *testing.T) {
	w, january, february := newWorld(t), newBill("cus_1"), newBill("cus_1")
	february.Reference = "2030-02"
	w.must(w.ledger.Collect(w.Context(), january))
	w.crash(beforeRequest(1), func() error { return w.ledger.Collect(w.Context(), february) })
	w.pass(weekend)
	w.must(w.ledger.Reconcile(w.Context()))
	w.wantCharges(february, 2) // once for each month
}

// An earlier release, with another formula for its keys, died after it charged.
func TestReconcilerSendsTheStoredKey(t *testing.T) {
	w, b := newWorld(t), newBill("cus_1")
	const oldKey = "cus_1:2030-01"
	w.crash(beforeRequest(1), func() error { return w.ledger.Collect(w.Context(), b) })
	w.exec(`UPDATE payments SET stripe_key = $1`, oldKey)
	w.crash(afterFirstRequest(), func() error { return w.ledger.Send(w.Context(), b, oldKey) })

	w.pass(10 * time.Minute)
	w.must(w.ledger.Collect(w.Context(), b))
	w.must(w.ledger.Reconcile(w.Context()))
	if got := w.state(b); got != "succeeded" {
		t.Errorf("the claim is %q", got)
	}
	w.wantCharges(b, 1)

	w.must(w.ledger.Send(w.Context(), b, b.Key())) // what the new formula would have done
	w.wantCharges(b, 2)
}

func TestReconcilerLeavesDeclinesAlone(t *testing.T) {
	w, b := newWorld(t), newBill("cus_1")
	b.Card = fakestripe.DeclinedCard
	w.must(w.ledger.Collect(w.Context(), b))
	w.pass(weekend)
	w.must(w.ledger.Reconcile(w.Context()))
	if state, requests := w.state(b), w.wire.requests.Load(); state != "requires_payment_method" || requests != 1 {
		t.Errorf("the claim is %q after %d requests, want it declined after one", state, requests)
	}
}
