// A middleware sets the request's Idempotency-Key to a new one if the client has sent none, and the handler uses
// it.
// expect: error stablekey
package headerfallback

import (
	"log"
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Routes(r chi.Router) {
	r.Use(func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Idempotency-Key") == "" {
				r.Header.Set("Idempotency-Key", uuid.NewString())
			}
			next.ServeHTTP(w, r) // want error stablekey
		})
	})
	r.Post("/checkout", func(_ http.ResponseWriter, r *http.Request) {
		log.Print(pay(r.FormValue("customer"), r.Header.Get("Idempotency-Key")))
	})
}

func pay(customer, key string) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params)
	return err
}
