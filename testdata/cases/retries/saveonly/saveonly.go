// The keyless charge is made once, and the loop after it repeats only the save.
// expect: warning missingkey
package saveonly

import (
	"context"
	"database/sql"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(ctx context.Context, db *sql.DB, o Order) error {
	ch, err := pay(o)
	if err != nil {
		return err
	}
	for range 3 {
		if _, err = db.ExecContext(ctx, `UPDATE orders SET charge_id = $1 WHERE id = $2`, ch.ID, o.ID); err == nil {
			return nil
		}
	}
	return err
}

func pay(o Order) (*stripe.Charge, error) {
	return charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
}
