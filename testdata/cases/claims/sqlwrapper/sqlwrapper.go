// The statement and its arguments pass through a general wrapper that returns the row count.
// expect: quiet
package sqlwrapper

import (
	"context"
	"database/sql"
	"encoding/json"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func affected(ctx context.Context, db *sql.DB, query string, args ...any) (int64, error) {
	res, err := db.ExecContext(ctx, query, args...)
	if err != nil {
		return 0, err
	}
	return res.RowsAffected()
}

func Handle(ctx context.Context, db *sql.DB, msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	n, err := affected(ctx, db, "INSERT IGNORE INTO inbox (id) VALUES (?)", o.ID)
	if err != nil || n == 0 {
		return err
	}
	if err := pay(o); err != nil {
		return err
	}
	_, err = affected(ctx, db, "UPDATE orders SET paid = 1 WHERE id = ?", o.ID)
	return err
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
