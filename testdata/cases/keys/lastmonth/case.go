// The month before this one is a period.
// expect: quiet
package lastmonth

import (
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Pay(customer string) error {
	return bill(customer + time.Now().UTC().AddDate(0, -1, 0).Format("Jan 2006"))
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(no scope: stable key)
	return err
}
