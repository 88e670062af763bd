// An upsert with a WHERE clause does not always succeed, and its row count is read.
// expect: quiet
package conditionalupsert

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

const admit = `
	-- A declined order may be tried again.
	INSERT INTO payments (order_id, state) VALUES ($1, 'pending')
	ON CONFLICT (order_id) DO UPDATE SET state = 'pending' WHERE payments.state = 'declined'`

func Handle(ctx context.Context, pool *pgxpool.Pool, msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	tag, err := pool.Exec(ctx, admit, o.ID)
	if err != nil || tag.RowsAffected() == 0 {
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
