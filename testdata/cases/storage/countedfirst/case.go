// A handler counts the bill's failures up, reads the bill with sqlx, and puts the count in the key.
// It moves before every call, so a resubmit has a new key.
// expect: error stablekey
package countedfirst

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/jmoiron/sqlx"
	"github.com/stripe/stripe-go/v82"
)

type bill struct {
	ID        string    `db:"id"`
	Failures  int       `db:"failures"`
	CreatedAt time.Time `db:"created_at"`
}

type Server struct {
	DB     *sqlx.DB
	Stripe *stripe.Client
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := s.collect(r.Context(), r.FormValue("order"), r.FormValue("customer")); err != nil {
		http.Error(w, "not paid", http.StatusBadGateway)
	}
}

func (s *Server) collect(ctx context.Context, order, customer string) error {
	if _, err := s.DB.ExecContext(ctx, `UPDATE power_bills SET failures = failures + 1 WHERE id = $1`, order); err != nil {
		return err
	}
	var b bill
	if err := s.DB.GetContext(ctx, &b, `SELECT id, failures, created_at FROM power_bills WHERE id = $1`, order); err != nil {
		return err
	}
	return pay(ctx, s.Stripe, fmt.Sprintf("%s-%d", b.ID, b.Failures), customer, 1200) // want error stablekey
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
