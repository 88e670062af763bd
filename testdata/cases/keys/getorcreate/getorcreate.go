// A helper returns the stored key, and makes and saves one only if there is no row.
// expect: warning stablekey, warning consumerclaim
package getorcreate

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"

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
	params.SetIdempotencyKey(key) // want warning stablekey
	_, err = charge.New(params)   // want warning consumerclaim; payment(consumer: fragile key)
	return err
}

func keyFor(ctx context.Context, db *sql.DB, o Order) (string, error) {
	var key string
	err := db.QueryRowContext(ctx, `SELECT key FROM stripe_keys WHERE order_id = $1`, o.ID).Scan(&key)
	if !errors.Is(err, sql.ErrNoRows) {
		return key, err
	}
	key = uuid.NewString()
	_, err = db.ExecContext(ctx, `INSERT INTO stripe_keys (order_id, key) VALUES ($1, $2)`, o.ID, key)
	return key, err
}
