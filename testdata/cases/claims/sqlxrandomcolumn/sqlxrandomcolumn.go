// The conflict column, bound by name from a struct, is random, so the insert never conflicts.
// expect: warning consumerclaim
package sqlxrandomcolumn

import (
	"context"
	"encoding/json"

	"github.com/google/uuid"
	"github.com/jmoiron/sqlx"
	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID    string
	Cents int64
}

type row struct {
	AttemptID string `db:"attempt_id"`
	OrderID   string `db:"order_id"`
}

func Handle(ctx context.Context, db *sqlx.DB, msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	result, err := db.NamedExecContext(ctx,
		`INSERT INTO payments (attempt_id, order_id) VALUES (:attempt_id, :order_id) ON CONFLICT (attempt_id) DO NOTHING`,
		row{AttemptID: uuid.NewString(), OrderID: o.ID})
	if err != nil {
		return err
	}
	if n, err := result.RowsAffected(); err != nil || n == 0 {
		return err
	}
	return pay(o) // want warning consumerclaim
}

func pay(o Order) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(o.Cents), Currency: stripe.String("usd")}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := charge.New(params) // want payment(consumer: stable key)
	return err
}
