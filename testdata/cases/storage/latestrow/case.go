// A handler inserts a row for the try, and then selects the ID of the order's latest row as the key.
// That is the row it has just inserted.
// expect: error stablekey
package latestrow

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
	_, err := s.DB.ExecContext(ctx, `INSERT INTO canoe_tries (order_id) VALUES ($1)`, order)
	if err != nil {
		return err
	}
	var id string
	err = s.DB.QueryRowContext(ctx, `SELECT id FROM canoe_tries WHERE order_id = $1 ORDER BY id DESC LIMIT 1`, order).Scan(&id)
	if err != nil {
		return err
	}
	return pay(ctx, s.Stripe, "try-"+id, customer, 1200) // want error stablekey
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
