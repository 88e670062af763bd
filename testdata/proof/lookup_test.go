package proof_test

import (
	"errors"
	"net/http"
	"testing"

	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/stripe/stripe-go/v86"

	"proof.test/billing"
	"proof.test/lookup"
)

// deliver gives the bill to the look-up consumer, whose client talks only to the stand-in.
func deliver(w *world, transport http.RoundTripper, b billing.Bill) error {
	sc := stripe.NewClient("sk_test_standin", stripe.WithBackends(stripe.NewBackendsWithConfig(&stripe.BackendConfig{
		URL:               stripe.String(w.stripe.URL()),
		HTTPClient:        &http.Client{Transport: transport},
		MaxNetworkRetries: stripe.Int64(0),
		LeveledLogger:     &stripe.LeveledLogger{Level: stripe.LevelNull},
		EnableTelemetry:   stripe.Bool(false),
	})))
	q := &queue{ready: [][]byte{w.encode(b)}}
	return q.feed(func(d amqp.Delivery) error { return lookup.Handle(w.Context(), sc, d) })
}

func TestLookUpStopsAReplay(t *testing.T) {
	w, january, february := newWorld(t), newBill("cus_1"), newBill("cus_1")
	february.Reference = "2030-02"
	w.stripe.LoseResponses(1)
	w.mustFail(deliver(w, w.wire, january))
	w.pass(weekend)
	w.must(deliver(w, w.wire, january))
	w.wantCharges(january, 1)

	w.must(deliver(w, w.wire, february))
	w.wantCharges(february, 2) // once for each month
}

// Two deliveries at once both find nothing, and the key stops the second.
func TestLookUpLeavesARaceToTheKey(t *testing.T) {
	w, b := newWorld(t), newBill("cus_1")
	held, release := w.hold()
	first := make(chan error, 1)
	go func() { first <- deliver(w, w.wire, b) }()
	w.await("the first charge is in flight", func() bool { return held.Load() == 1 })

	var refusal *stripe.Error
	if err := deliver(w, w.wire, b); !errors.As(err, &refusal) || refusal.HTTPStatusCode != http.StatusConflict {
		t.Errorf("the second delivery ended with %v, want a 409", err)
	}
	release()
	w.must(<-first)
	w.wantCharges(b, 1)
}

func TestFailedLookUpPaysNothing(t *testing.T) {
	w, b := newWorld(t), newBill("cus_1")
	w.mustFail(deliver(w, failingReads{w.wire}, b))
	w.wantCharges(b, 0)
}

type failingReads struct{ next http.RoundTripper }

func (f failingReads) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.Method == http.MethodGet {
		return nil, errors.New("injected failure")
	}
	return f.next.RoundTrip(r)
}
