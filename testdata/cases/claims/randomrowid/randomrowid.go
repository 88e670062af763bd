// The row's own ID and its timestamp are new each time, but the conflict column is the order's ID.
// expect: quiet
package randomrowid

import (
	"context"
	"encoding/json"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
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
	tag, err := pool.Exec(ctx,
		`INSERT INTO payments (id, created_at, order_id) VALUES ($1, $2, $3) ON CONFLICT (order_id) DO NOTHING`,
		uuid.New(), time.Now(), o.ID)
	if err != nil || tag.RowsAffected() == 0 {
		return err
	}
	return pay(o)
}

func pay(o Order) error {
	params := &stripe.InvoiceItemParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := invoiceitem.New(params) // want payment(consumer: stable key, assumed claim)
	return err
}
