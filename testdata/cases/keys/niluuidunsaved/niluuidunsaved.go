// The consumer makes a random key when the stored one is uuid.Nil, and never saves it. Each redelivery makes
// another.
// expect: error stablekey, error consumerclaim
package niluuidunsaved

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
	if key == uuid.Nil {
		key = uuid.New()
	}
	return pay(o, key.String()) // want error consumerclaim; error stablekey
}

func pay(o Order, key string) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params)
	return err
}
