// A handler offers a new UUID with DO NOTHING, and then reads the order's key back.
// A resubmit reads the key that the first request stored.
// expect: quiet
package firstkeywins

import (
	"context"
	"database/sql"
	"net/http"

	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v82"
)

type Server struct {
	DB     *sql.DB
	Stripe *stripe.Client
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := s.collect(r.Context(), r.FormValue("order"), r.FormValue("customer")); err != nil {
		http.Error(w, "not paid", http.StatusBadGateway)
	}
}

func (s *Server) collect(ctx context.Context, order, customer string) error {
	_, err := s.DB.ExecContext(ctx, `INSERT INTO locker_keys (order_id, key) VALUES ($1, $2) ON CONFLICT (order_id) DO NOTHING`,
		order, uuid.NewString())
	if err != nil {
		return err
	}
	var key string
	err = s.DB.QueryRowContext(ctx, `SELECT key FROM locker_keys WHERE order_id = $1`, order).Scan(&key)
	if err != nil {
		return err
	}
	return pay(ctx, s.Stripe, key, customer, 1200)
}

func pay(ctx context.Context, sc *stripe.Client, key, customer string, cents int64) error {
	params := &stripe.PaymentIntentCreateParams{
		Amount:   stripe.Int64(cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
		Confirm:  stripe.Bool(true),
	}
	params.SetIdempotencyKey(key)
	_, err := sc.V1PaymentIntents.Create(ctx, params) // want payment(request: stable key)
	return err
}
