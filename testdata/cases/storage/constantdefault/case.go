// A handler puts in its key a column of a new row that the schema fills with a constant.
// Every row starts with the same value, so the key is stable.
// expect: quiet
package constantdefault

import (
	"context"
	"database/sql"
	"fmt"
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
	var round int
	err := s.DB.QueryRowContext(ctx, `INSERT INTO rink_tries (order_id) VALUES ($1) RETURNING round`, order).Scan(&round)
	if err != nil {
		return err
	}
	return pay(ctx, s.Stripe, fmt.Sprintf("%s-%d", order, round), customer, 1200)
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
