// The wrapper sets a key unless it is given uuid.Nil. The consumer passes a stored one, so it counts as set.
// expect: warning consumerclaim
package niluuidkey

import (
	"context"
	"database/sql"
	"encoding/json"

	"github.com/google/uuid"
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
	var key uuid.UUID
	if err := db.QueryRowContext(ctx, `SELECT stripe_key FROM orders WHERE id = $1`, o.ID).Scan(&key); err != nil {
		return err
	}
	return pay(o, key) // want warning consumerclaim
}

func pay(o Order, key uuid.UUID) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	if key != uuid.Nil {
		params.SetIdempotencyKey(key.String())
	}
	_, err := charge.New(params) // want payment(consumer: stable key)
	return err
}
