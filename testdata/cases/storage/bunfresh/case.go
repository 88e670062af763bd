// A handler inserts a bun model and keys the payment with the ID that bun fills in.
// A resubmit has a new row and a new key.
// expect: error stablekey
package bunfresh

import (
	"context"
	"fmt"
	"net/http"

	"github.com/stripe/stripe-go/v82"
	"github.com/uptrace/bun"
)

type Fee struct {
	bun.BaseModel `bun:"table:visa_fees"`
	ID            int64  `bun:",pk,autoincrement"`
	OrderID       string `bun:",notnull"`
}

func Migrate(ctx context.Context, db *bun.DB) error {
	_, err := db.NewCreateTable().Model((*Fee)(nil)).IfNotExists().Exec(ctx)
	return err
}

type Server struct {
	DB     *bun.DB
	Stripe *stripe.Client
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := s.collect(r.Context(), r.FormValue("order"), r.FormValue("customer")); err != nil {
		http.Error(w, "not paid", http.StatusBadGateway)
	}
}

func (s *Server) collect(ctx context.Context, order, customer string) error {
	fee := &Fee{OrderID: order}
	_, err := s.DB.NewInsert().Model(fee).Exec(ctx)
	if err != nil {
		return err
	}
	return pay(ctx, s.Stripe, fmt.Sprint("fee-", fee.ID), customer, 1200) // want error stablekey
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
