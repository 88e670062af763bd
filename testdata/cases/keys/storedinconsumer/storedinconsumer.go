// The random key is saved before the call, but a redelivery makes another and overwrites it.
// expect: error stablekey, error consumerclaim
package storedinconsumer

import (
	"context"
	"database/sql"
	"encoding/json"

	"github.com/google/uuid"
	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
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
	key := uuid.NewString()
	if _, err := db.ExecContext(ctx, `UPDATE orders SET stripe_key = $1 WHERE id = $2`, key, o.ID); err != nil {
		return err
	}
	return pay(o, key) // want error consumerclaim; error stablekey
}

func pay(o Order, key string) error {
	params := &stripe.PaymentIntentParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(true),
	}
	params.SetIdempotencyKey(key)
	_, err := paymentintent.New(params)
	return err
}
