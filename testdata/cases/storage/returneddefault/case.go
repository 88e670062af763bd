// A handler keys the payment with a column of a new row that the schema fills with a random UUID.
// The statement does not show it; the migration does.
// expect: error stablekey
package returneddefault

import (
	"context"
	"database/sql"
	"net/http"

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
	var token string
	err := s.DB.QueryRowContext(ctx, `INSERT INTO sauna_tries (order_id) VALUES ($1) RETURNING token`, order).Scan(&token)
	if err != nil {
		return err
	}
	return pay(ctx, s.Stripe, token, customer, 1200) // want error stablekey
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
