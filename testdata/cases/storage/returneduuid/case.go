// A handler inserts a new UUID and keys the payment with the copy that RETURNING gives back.
// A value that the same run writes and gets back is what was written.
// expect: error stablekey
package returneduuid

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
	var ref string
	err := s.DB.QueryRowContext(ctx, `INSERT INTO cable_tries (order_id, ref) VALUES ($1, $2) RETURNING ref`,
		order, uuid.NewString()).Scan(&ref)
	if err != nil {
		return err
	}
	return pay(ctx, s.Stripe, ref, customer, 1200) // want error stablekey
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
