// An attempt makes and saves a random key only while the order's stored key is NULL. The order outlives the
// attempts, so each of them sends the same one.
// expect: warning stablekey, warning retryclaim
package lazynullstring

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
	Key          sql.NullString
}

func Collect(ctx context.Context, db *sql.DB, o *Order) (err error) {
	for range 3 {
		if !o.Key.Valid {
			o.Key = sql.NullString{String: uuid.NewString(), Valid: true}
			if _, err := db.ExecContext(ctx, `UPDATE orders SET stripe_key = $1 WHERE id = $2`, o.Key, o.ID); err != nil {
				return err
			}
		}
		if err = pay(*o, o.Key.String); err == nil { // want warning retryclaim; warning stablekey
			return nil
		}
	}
	return err
}

func pay(o Order, key string) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(retry: unstable key)
	return err
}
