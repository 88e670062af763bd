// The insert names no conflict column. One of its values is random, but not all of them are.
// expect: quiet
package unnamedconflict

import (
	"context"
	"encoding/json"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Handle(ctx context.Context, pool *pgxpool.Pool, msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	tag, err := pool.Exec(ctx, `INSERT INTO payments (id, order_id) VALUES ($1, $2) ON CONFLICT DO NOTHING`, uuid.New(), o.ID)
	if err != nil || tag.RowsAffected() == 0 {
		return err
	}
	return pay(o)
}

func pay(o Order) error {
	params := &stripe.PaymentIntentParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(true),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := paymentintent.New(params) // want payment(consumer: stable key, assumed claim)
	return err
}
