// A key is made and saved if the message has none, but a redelivery looks only at the message again.
// expect: error stablekey, error consumerclaim
package savedneverread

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
	ID, Customer, Key string
	Cents             int64
}

func Handle(ctx context.Context, db *sql.DB, msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	key, err := keyFor(ctx, db, o)
	if err != nil {
		return err
	}
	params := &stripe.ChargeParams{Amount: stripe.Int64(o.Cents), Customer: stripe.String(o.Customer)}
	params.SetIdempotencyKey(key) // want error stablekey
	_, err = charge.New(params)   // want error consumerclaim
	return err
}

func keyFor(ctx context.Context, db *sql.DB, o Order) (string, error) {
	if o.Key != "" {
		return o.Key, nil
	}
	key := uuid.NewString()
	_, err := db.ExecContext(ctx, `INSERT INTO stripe_keys (order_id, key) VALUES ($1, $2)`, o.ID, key)
	return key, err
}
