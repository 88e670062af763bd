// Package fakestripe is a loopback stand-in for Stripe's PaymentIntents API.
//
// It follows Stripe's documented idempotency: the first answer to a key is
// replayed, a key in flight gets a 409, a key with other params gets an
// idempotency error, and a key is forgotten after 24 hours. It was written
// from the documentation, and has not been compared with the live API.
package fakestripe

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"sync"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

// KeyLifetime is how long the server remembers an idempotency key.
const KeyLifetime = 24 * time.Hour

// A Server is a running stand-in. Its methods are safe for concurrent use.
type Server struct {
	http *httptest.Server

	mu       sync.Mutex
	clock    time.Duration // since the start; moved only by Advance
	keys     map[string]*keyUse
	intents  []intent
	toLose   int
	inFlight func()
}

// A keyUse is the first request made with a key.
type keyUse struct {
	at     time.Duration
	params string
	answer *answer // nil while in flight
}

type answer struct {
	status   int
	body     any
	replayed bool
}

// Start starts a server on a free loopback port.
func Start() *Server {
	s := &Server{keys: map[string]*keyUse{}, inFlight: func() {}}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/payment_intents", s.serveCreate)
	mux.HandleFunc("GET /v1/payment_intents", s.serveList)
	s.http = httptest.NewUnstartedServer(mux)
	// On a reused connection net/http resends a keyed request by itself,
	// which would make the number of lost responses depend on timing.
	s.http.Config.SetKeepAlivesEnabled(false)
	s.http.Start()
	return s
}

// Close stops the server once its requests have ended.
func (s *Server) Close() { s.http.Close() }

// URL returns the server's address.
func (s *Server) URL() string { return s.http.URL }

// Client returns a real stripe-go client that talks only to this server. It
// keeps the SDK's own retries, but does not sleep between them.
func (s *Server) Client(transport http.RoundTripper) *client.API {
	backend := stripe.GetBackendWithConfig(stripe.APIBackend, &stripe.BackendConfig{
		URL:             stripe.String(s.URL()),
		HTTPClient:      &http.Client{Transport: transport},
		LeveledLogger:   &stripe.LeveledLogger{Level: stripe.LevelNull},
		EnableTelemetry: stripe.Bool(false),
	})
	backend.(*stripe.BackendImplementation).SetNetworkRetriesSleep(false)
	return client.New("sk_test_standin", &stripe.Backends{API: backend, Connect: backend, Uploads: backend})
}

// Advance moves the server's clock forward.
func (s *Server) Advance(d time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.clock += d
}

// LoseResponses makes the server carry out the next n creations in full, and
// then drop the connection in place of answering.
func (s *Server) LoseResponses(n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.toLose = n
}

// WhileInFlight has each new creation call f after its key is taken and before
// money moves. A test blocks in f to make requests overlap.
func (s *Server) WhileInFlight(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.inFlight = f
}

func (s *Server) serveCreate(w http.ResponseWriter, r *http.Request) {
	if err := r.ParseForm(); err != nil {
		refusal(http.StatusBadRequest, stripe.ErrorTypeInvalidRequest, "").write(w)
		return
	}
	// A request that fails validation does not use up its key.
	in, ok := parseIntent(r.PostForm)
	if !ok {
		refusal(http.StatusBadRequest, stripe.ErrorTypeInvalidRequest, stripe.ErrorCodeParameterMissing).write(w)
		return
	}
	a := s.once(r.Header.Get("Idempotency-Key"), r.PostForm.Encode(), in)
	if s.losesResponse() {
		panic(http.ErrAbortHandler)
	}
	a.write(w)
}

// once creates the intent, unless the key has been used within its lifetime.
func (s *Server) once(key, params string, in intent) answer {
	s.mu.Lock()
	defer s.mu.Unlock()
	if first := s.keys[key]; first != nil && s.clock-first.at < KeyLifetime {
		return first.repeat(params)
	}
	use := &keyUse{at: s.clock, params: params}
	if key != "" {
		s.keys[key] = use
	}

	inFlight := s.inFlight
	s.mu.Unlock()
	inFlight()
	s.mu.Lock()

	use.answer = new(s.create(in))
	return *use.answer
}

// repeat answers a later request with the same key.
func (first *keyUse) repeat(params string) answer {
	switch {
	case first.answer == nil:
		return refusal(http.StatusConflict, stripe.ErrorTypeIdempotency, stripe.ErrorCodeIdempotencyKeyInUse)
	case first.params != params:
		return refusal(http.StatusBadRequest, stripe.ErrorTypeIdempotency, "")
	}
	return answer{status: first.answer.status, body: first.answer.body, replayed: true}
}

func (s *Server) losesResponse() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.toLose == 0 {
		return false
	}
	s.toLose--
	return true
}

func refusal(status int, kind stripe.ErrorType, code stripe.ErrorCode) answer {
	return answer{status: status, body: map[string]any{
		"error": map[string]any{"type": kind, "code": code, "message": http.StatusText(status)},
	}}
}

func (a answer) write(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "application/json")
	if a.replayed {
		w.Header().Set("Idempotent-Replayed", "true")
	}
	w.WriteHeader(a.status)
	_ = json.NewEncoder(w).Encode(a.body) // fails only if the client has gone
}
