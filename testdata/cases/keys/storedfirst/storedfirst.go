// A random key is saved on the order before the call, by a write that is no claim, and no scope makes it
// again.
// expect: warning stablekey
package storedfirst

import (
	"context"
	"database/sql"

	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(ctx context.Context, db *sql.DB, o Order) error {
	key := uuid.NewString()
	if _, err := db.ExecContext(ctx, `UPDATE orders SET stripe_key = $1 WHERE id = $2`, key, o.ID); err != nil {
		return err
	}
	return pay(o, key) // want warning stablekey
}

func pay(o Order, key string) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(no scope: unstable key)
	return err
}
