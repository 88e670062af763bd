// A handler upserts the order's row with a new UUID and keys the payment with what RETURNING gives back.
// The upsert overwrites the stored key, so a resubmit gets its own.
// expect: error stablekey
package upsertrewrites

import (
	"context"
	"net/http"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stripe/stripe-go/v82"
)

type Server struct {
	DB     *pgxpool.Pool
	Stripe *stripe.Client
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := s.collect(r.Context(), r.FormValue("order"), r.FormValue("customer")); err != nil {
		http.Error(w, "not paid", http.StatusBadGateway)
	}
}

func (s *Server) collect(ctx context.Context, order, customer string) error {
	var key string
	err := s.DB.QueryRow(ctx, `
INSERT INTO cabin_keys (order_id, key) VALUES ($1, $2)
ON CONFLICT (order_id) DO UPDATE SET key = EXCLUDED.key
RETURNING key`, order, uuid.NewString()).Scan(&key)
	if err != nil {
		return err
	}
	return pay(ctx, s.Stripe, key, customer, 1200) // want error stablekey
}

func pay(ctx context.Context, sc *stripe.Client, key, customer string, cents int64) error {
	params := &stripe.PaymentIntentCreateParams{
		Amount:   stripe.Int64(cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
		Confirm:  stripe.Bool(true),
	}
	params.SetIdempotencyKey(key)
	_, err := sc.V1PaymentIntents.Create(ctx, params)
	return err
}
