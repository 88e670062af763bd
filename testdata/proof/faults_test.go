package proof_test

import (
	"net/http"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/stripe/stripe-go/v76"
)

// loseCalls makes the next n calls to stripe-go fail after Stripe has carried
// them out. The outage outlasts the SDK's own retries.
func (w *world) loseCalls(n int) {
	w.stripe.LoseResponses(n * (1 + int(stripe.DefaultMaxNetworkRetries)))
}

// failOnce makes PostgreSQL refuse the next UPDATE or DELETE on the bills
// table. A sequence counts them, because a rollback does not reset it.
func (w *world) failOnce() {
	w.exec(`
		CREATE SEQUENCE writes;
		CREATE FUNCTION fail_once() RETURNS trigger LANGUAGE plpgsql AS $$
		BEGIN
			IF nextval('writes') = 1 THEN RAISE 'injected failure'; END IF;
			RETURN NULL;
		END $$;
		CREATE TRIGGER fail_once AFTER UPDATE OR DELETE ON bills EXECUTE FUNCTION fail_once()`)
}

// hold keeps each new charge in flight until release is called. It counts them in held.
func (w *world) hold() (held *atomic.Int32, release func()) {
	held = new(atomic.Int32)
	gate := make(chan struct{})
	w.stripe.WhileInFlight(func() {
		held.Add(1)
		<-gate
	})
	release = sync.OnceFunc(func() { close(gate) })
	w.Cleanup(release)
	return held, release
}

// A crashPoint is a moment in a program's run: just before its nth request
// leaves for Stripe, or just after Stripe has carried that request out.
type crashPoint struct {
	request int
	after   bool
}

func beforeRequest(n int) crashPoint { return crashPoint{request: n} }
func afterFirstRequest() crashPoint  { return crashPoint{request: 1, after: true} }

// crash runs the program and ends its goroutine at the given point. Nothing
// after that point runs but its deferred calls, and in these programs those
// only do what PostgreSQL does when a client dies: roll back and unlock.
func (w *world) crash(at crashPoint, program func() error) {
	w.Helper()
	w.wire.crashAt.Store(&crashPoint{request: int(w.wire.requests.Load()) + at.request, after: at.after})
	returned := make(chan error, 1)
	go func() {
		defer close(returned)
		returned <- program()
	}()
	if err, ok := <-returned; ok {
		w.Fatalf("the program returned %v before it could crash", err)
	}
	w.wire.crashAt.Store(nil)
}

// A wire carries a program's requests to Stripe, on the program's goroutine.
type wire struct {
	transport http.Transport
	requests  atomic.Int32
	crashAt   atomic.Pointer[crashPoint]
}

func (w *wire) RoundTrip(r *http.Request) (*http.Response, error) {
	n, at := int(w.requests.Add(1)), w.crashAt.Load()
	if at == nil || at.request != n {
		return w.transport.RoundTrip(r)
	}
	if at.after {
		response, err := w.transport.RoundTrip(r)
		if err != nil {
			return nil, err
		}
		_ = response.Body.Close()
	}
	runtime.Goexit()
	return nil, nil
}
