// The store returns the inserted row, or nil with no error when another worker got there first.
// expect: quiet
package nilrow

import (
	"context"
	"database/sql"
	"encoding/json"

	"github.com/jmoiron/sqlx"
	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Payment struct{ ID int64 }

func open(ctx context.Context, db *sqlx.DB, orderID string) (*Payment, error) {
	var p Payment
	err := db.GetContext(ctx, &p, `INSERT INTO payments (order_id) VALUES ($1) ON CONFLICT DO NOTHING RETURNING id`, orderID)
	if err == sql.ErrNoRows {
		return nil, nil
	}
	return &p, err
}

func Handle(ctx context.Context, db *sqlx.DB, msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	p, err := open(ctx, db, o.ID)
	if err != nil {
		return err
	}
	if p == nil {
		return nil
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
