// A handler puts the bill's count of failures in the key, and counts it up only after a card error.
// It moves only once an outcome is recorded, so a resubmit after a timeout has the same key.
// expect: quiet
package dunningcounter

import (
	"context"
	"errors"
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
	var b bill
	if err := s.DB.GetContext(ctx, &b, `SELECT id, failures, created_at FROM water_bills WHERE id = $1`, order); err != nil {
		return err
	}
	err := pay(ctx, s.Stripe, fmt.Sprintf("%s-%d", b.ID, b.Failures), customer, 1200)
	var refused *stripe.Error
	if errors.As(err, &refused) && refused.Type == stripe.ErrorTypeCard {
		_, saveErr := s.DB.ExecContext(ctx, `UPDATE water_bills SET failures = failures + 1 WHERE id = $1`, order)
		return errors.Join(err, saveErr)
	}
	return err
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
