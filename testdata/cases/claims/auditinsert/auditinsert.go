// A plain insert whose error is only returned looks like any audit log. Nothing tells a unique violation from
// other errors.
// expect: warning consumerclaim
package auditinsert

import (
	"context"
	"database/sql"
	"encoding/json"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Handle(ctx context.Context, db *sql.DB, msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	if _, err := db.ExecContext(ctx, `INSERT INTO audit (order_id, action) VALUES ($1, 'charge')`, o.ID); err != nil {
		return err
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
