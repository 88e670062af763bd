// A generic transaction helper returns the callback's result, which is the outcome of the claim.
// expect: quiet
package genericresult

import (
	"context"
	"encoding/json"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func transact[T any](ctx context.Context, pool *pgxpool.Pool, f func(pgx.Tx) (T, error)) (T, error) {
	var zero T
	tx, err := pool.Begin(ctx)
	if err != nil {
		return zero, err
	}
	defer tx.Rollback(ctx)
	v, err := f(tx)
	if err != nil {
		return zero, err
	}
	return v, tx.Commit(ctx)
}

func Handle(ctx context.Context, pool *pgxpool.Pool, msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	won, err := transact(ctx, pool, func(tx pgx.Tx) (bool, error) {
		tag, err := tx.Exec(ctx, `UPDATE orders SET charged_at = now() WHERE id = $1 AND charged_at IS NULL`, o.ID)
		return tag.RowsAffected() == 1, err
	})
	if err != nil || !won {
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
	_, err := paymentintent.New(params) // want payment(consumer: stable key, claim)
	return err
}
