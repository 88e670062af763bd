// The key is set only if the stored one is not NULL, which is the same test as key != "". It counts as set.
// expect: warning consumerclaim
package nullstringkey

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
	var key sql.NullString
	if err := db.QueryRowContext(ctx, `SELECT stripe_key FROM orders WHERE id = $1`, o.ID).Scan(&key); err != nil {
		return err
	}
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	if key.Valid {
		params.SetIdempotencyKey(key.String)
	}
	_, err := charge.New(params) // want warning consumerclaim; payment(consumer: stable key)
	return err
}
