// One variable is declared before the loop and filled by Scan on each pass, so the key differs although the
// variable does not.
// expect: quiet
package scannedrows

import (
	"database/sql"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(rows *sql.Rows) error {
	var o Order
	for rows.Next() {
		if err := rows.Scan(&o.ID, &o.Customer, &o.Cents); err != nil {
			return err
		}
		if err := pay(o, "order-"+o.ID); err != nil {
			return err
		}
	}
	return rows.Err()
}

func pay(o Order, key string) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(no scope: stable key)
	return err
}
