// The claim's outcome is a field of a result struct, with the sense reversed: Seen is true for the loser.
// expect: quiet
package resultstruct

import (
	"context"
	"encoding/json"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Receipt struct {
	ID   string
	Seen bool
}

func record(ctx context.Context, pool *pgxpool.Pool, id string) (*Receipt, error) {
	tag, err := pool.Exec(ctx, `INSERT INTO inbox (id) VALUES ($1) ON CONFLICT DO NOTHING`, id)
	if err != nil {
		return nil, err
	}
	return &Receipt{ID: id, Seen: tag.RowsAffected() < 1}, nil
}

func Handle(ctx context.Context, pool *pgxpool.Pool, msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	receipt, err := record(ctx, pool, o.ID)
	if err != nil || receipt.Seen {
		return err
	}
	return pay(o)
}

func pay(o Order) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := charge.New(params) // want payment(consumer: stable key, assumed claim)
	return err
}
