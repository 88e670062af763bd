// A handler gets a new row into a tagged struct with sqlx and keys the payment with its number.
// The tag ties that field to the generated ID.
// expect: error stablekey
package sqlxfresh

import (
	"context"
	"fmt"
	"net/http"

	"github.com/jmoiron/sqlx"
	"github.com/stripe/stripe-go/v82"
)

type try struct {
	Number int64  `db:"id"`
	Order  string `db:"order_id"`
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
	var row try
	err := s.DB.GetContext(ctx, &row, `INSERT INTO moped_tries (order_id) VALUES ($1) RETURNING *`, order)
	if err != nil {
		return err
	}
	return pay(ctx, s.Stripe, fmt.Sprint("try-", row.Number), customer, 1200) // want error stablekey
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
