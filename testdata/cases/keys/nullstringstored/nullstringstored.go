// The consumer makes a random key only while the stored one is NULL, and saves it before the call. A
// redelivery reads it back instead of making another.
// expect: warning stablekey, warning consumerclaim
package nullstringstored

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
	var key sql.NullString
	if err := db.QueryRowContext(ctx, `SELECT stripe_key FROM orders WHERE id = $1`, o.ID).Scan(&key); err != nil {
		return err
	}
	if !key.Valid {
		key = sql.NullString{String: uuid.NewString(), Valid: true}
		if _, err := db.ExecContext(ctx, `UPDATE orders SET stripe_key = $1 WHERE id = $2`, key.String, o.ID); err != nil {
			return err
		}
	}
	return pay(o, key.String) // want warning consumerclaim; warning stablekey
}

func pay(o Order, key string) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(consumer: fragile key)
	return err
}
