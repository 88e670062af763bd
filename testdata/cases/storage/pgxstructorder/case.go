// A handler collects a new row into a struct with pgx and keys the payment with its order field.
// Fields are separate: the fresh ID beside it spoils nothing.
// expect: quiet
package pgxstructorder

import (
	"context"
	"net/http"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stripe/stripe-go/v82"
)

type try struct {
	ID      int64
	OrderID string `db:"order_id"`
}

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
	rows, _ := s.DB.Query(ctx, `INSERT INTO skiff_tries (order_id) VALUES ($1) RETURNING id, order_id`, order)
	row, err := pgx.CollectOneRow(rows, pgx.RowToStructByName[try])
	if err != nil {
		return err
	}
	return pay(ctx, s.Stripe, "order-"+row.OrderID, customer, 1200)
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
