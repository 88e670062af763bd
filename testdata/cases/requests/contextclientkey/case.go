// One middleware puts the client's key in the context, and another a random trace ID. The handler uses the
// first.
// expect: quiet
package contextclientkey

import (
	"context"
	"log"
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type contextKey int

const (
	clientKey contextKey = iota
	traceKey
)

func Routes(r chi.Router) {
	r.Use(put(traceKey, func(*http.Request) string { return uuid.NewString() }))
	r.Use(put(clientKey, func(r *http.Request) string { return r.Header.Get("Idempotency-Key") }))
	r.Post("/checkout", func(_ http.ResponseWriter, r *http.Request) {
		log.Print(pay(r.FormValue("customer"), r.Context().Value(clientKey).(string)))
	})
}

func put(key contextKey, value func(*http.Request) string) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), key, value(r))))
		})
	}
}

func pay(customer, key string) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(request: stable key)
	return err
}
