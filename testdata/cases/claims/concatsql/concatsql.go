// A conditional UPDATE is put together from pieces around a schema name that is not constant.
// expect: quiet
package concatsql

import (
	"context"
	"encoding/json"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Handle(ctx context.Context, pool *pgxpool.Pool, schema string, msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	query := "UPDATE " + schema + ".orders SET status = 'charging'"
	query += " WHERE id = $1 AND status IN ('new', 'approved')"
	tag, err := pool.Exec(ctx, query, o.ID)
	if err != nil || tag.RowsAffected() != 1 {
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
	_, err := invoiceitem.New(params) // want payment(consumer: stable key, claim)
	return err
}
