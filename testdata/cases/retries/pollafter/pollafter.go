// The keyless charge is made once. The loop after it only polls Stripe for the outcome.
// expect: warning missingkey
package pollafter

import (
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(o Order) error {
	ch, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	for err == nil && ch.Status == stripe.ChargeStatusPending {
		time.Sleep(time.Second)
		ch, err = charge.Get(ch.ID, nil)
	}
	return err
}
