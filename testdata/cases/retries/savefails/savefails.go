// A failed charge ends the loop, but a failed save after it goes round again and charges a second time.
// expect: error missingkey, error retryclaim
package savefails

import (
	"context"
	"database/sql"
	"errors"
	"log"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(ctx context.Context, db *sql.DB, o Order) error {
	for range 3 {
		ch, err := pay(o) // want error retryclaim
		if err != nil {
			return err
		}
		if _, err := db.ExecContext(ctx, `UPDATE orders SET charge_id = $1 WHERE id = $2`, ch.ID, o.ID); err != nil {
			log.Printf("saving order %s: %v", o.ID, err)
			continue
		}
		return nil
	}
	return errors.New("order not saved")
}

func pay(o Order) (*stripe.Charge, error) {
	return charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
}
