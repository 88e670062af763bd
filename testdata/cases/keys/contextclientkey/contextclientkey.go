// Middleware puts a new request ID and the client's Idempotency-Key header in the request's context. The
// handler reads only the second.
// expect: quiet
package contextclientkey

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type contextKey int

const (
	requestID contextKey = iota
	clientKey
)

func annotate(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx := context.WithValue(r.Context(), requestID, uuid.NewString())
		ctx = context.WithValue(ctx, clientKey, r.Header.Get("Idempotency-Key"))
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}

func Routes(mux *http.ServeMux) {
	mux.Handle("POST /checkout", annotate(http.HandlerFunc(checkout)))
}

func checkout(w http.ResponseWriter, r *http.Request) {
	var o Order
	if err := json.NewDecoder(r.Body).Decode(&o); err != nil {
		http.Error(w, "bad order", http.StatusBadRequest)
		return
	}
	id, _ := r.Context().Value(clientKey).(string)
	if err := pay(o, o.ID+"-"+id); err != nil {
		http.Error(w, "payment failed", http.StatusBadGateway)
	}
}

func pay(o Order, key string) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(request: stable key)
	return err
}
