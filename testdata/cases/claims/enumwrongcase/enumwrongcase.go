// The store reports three outcomes, and the handler turns away only the unknown one. A duplicate goes on to
// Stripe.
// expect: warning consumerclaim
package enumwrongcase

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Outcome string

const (
	Unknown   Outcome = "unknown"
	Fresh     Outcome = "fresh"
	Duplicate Outcome = "duplicate"
)

func begin(ctx context.Context, pool *pgxpool.Pool, id string) Outcome {
	tag, err := pool.Exec(ctx, `INSERT INTO inbox (id) VALUES ($1) ON CONFLICT (id) DO NOTHING`, id)
	switch {
	case err != nil:
		return Unknown
	case tag.RowsAffected() == 0:
		return Duplicate
	}
	return Fresh
}

func Handle(ctx context.Context, pool *pgxpool.Pool, msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	if begin(ctx, pool, o.ID) == Unknown {
		return errors.New("inbox unavailable")
	}
	return pay(o) // want warning consumerclaim
}

func pay(o Order) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := charge.New(params) // want payment(consumer: stable key)
	return err
}
