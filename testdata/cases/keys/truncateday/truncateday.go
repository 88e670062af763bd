// Truncating to 24 hours cuts the clock to a day, whatever layout prints it.
// expect: quiet
package truncateday

import (
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

const day = 24 * time.Hour

func Collect(o Order) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey(o.Customer + time.Now().Truncate(day).Format(time.RFC3339))
	_, err := charge.New(params) // want payment(no scope: stable key)
	return err
}
