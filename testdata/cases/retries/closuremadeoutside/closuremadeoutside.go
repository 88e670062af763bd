// A factory builds the closure outside any scope, and a retry calls it.
// expect: error missingkey, error retryclaim
package closuremadeoutside

import (
	"github.com/cenkalti/backoff/v4"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func payment(o Order) func() error {
	return func() error {
		_, err := paymentintent.New(&stripe.PaymentIntentParams{ // want error missingkey; error retryclaim
			Amount:   stripe.Int64(o.Cents),
			Currency: stripe.String("usd"),
			Customer: stripe.String(o.Customer),
			Confirm:  stripe.Bool(true),
		})
		return err
	}
}

func Collect(o Order) error {
	return backoff.Retry(payment(o), backoff.NewExponentialBackOff())
}
