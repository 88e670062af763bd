// The layout DateOnly shows no time of day.
// expect: quiet
package dateonly

import (
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Pay(customer string) error {
	return bill(customer + time.Now().In(time.UTC).Format(time.DateOnly))
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(no scope: stable key)
	return err
}
