// A handler updates the order and then keys the payment with a column that MySQL rewrites on every update.
// Only the migration shows that the column moves.
// expect: error stablekey
package onupdatecolumn

import (
	"context"
	"database/sql"
	"fmt"
	"net/http"
	"time"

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
	_, err := s.DB.ExecContext(ctx, "UPDATE tent_orders SET state = 'paying', tries = tries + 1 WHERE id = ?", order)
	if err != nil {
		return err
	}
	var at time.Time
	err = s.DB.QueryRowContext(ctx, "SELECT touched FROM tent_orders WHERE id = ?", order).Scan(&at)
	if err != nil {
		return err
	}
	return pay(ctx, s.Stripe, fmt.Sprintf("%s-%d", order, at.Unix()), customer, 1200) // want error stablekey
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
