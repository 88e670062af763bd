// The conflict column, bound by name from a map, is the order, and the random value is in another.
// expect: quiet
package pgxstablecolumn

import (
	"context"
	"encoding/json"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID    string
	Cents int64
}

func Handle(ctx context.Context, db *pgx.Conn, msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	tag, err := db.Exec(ctx,
		`INSERT INTO payments (attempt_id, order_id) VALUES (@attemptID, @orderID) ON CONFLICT (order_id) DO NOTHING`,
		pgx.NamedArgs{"attemptID": uuid.NewString(), "orderID": o.ID})
	if err != nil || tag.RowsAffected() == 0 {
		return err
	}
	return pay(o)
}

func pay(o Order) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(o.Cents), Currency: stripe.String("usd")}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := charge.New(params) // want payment(consumer: stable key, assumed claim)
	return err
}
