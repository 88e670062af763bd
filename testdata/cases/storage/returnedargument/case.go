// A handler logs the try in a new row and keys the payment with the order column that RETURNING gives back.
// The row is fresh, but that column holds what the request sent.
// expect: quiet
package returnedargument

import (
	"context"
	"database/sql"
	"log/slog"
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
	var id int64
	var ref string
	err := s.DB.QueryRowContext(ctx, `INSERT INTO ferry_tries (order_id) VALUES ($1) RETURNING id, order_id`, order).Scan(&id, &ref)
	if err != nil {
		return err
	}
	slog.Info("paying", "try", id)
	return pay(ctx, s.Stripe, "order-"+ref, customer, 1200)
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
