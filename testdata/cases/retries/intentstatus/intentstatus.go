// The loop makes a new confirmed intent until one comes back with the status succeeded.
// expect: error missingkey, error retryclaim
package intentstatus

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(o Order) bool {
	for tries := 0; tries < 3; tries++ {
		intent, err := paymentintent.New(&stripe.PaymentIntentParams{ // want error missingkey; error retryclaim
			Amount:   stripe.Int64(o.Cents),
			Currency: stripe.String("usd"),
			Customer: stripe.String(o.Customer),
			Confirm:  stripe.Bool(true),
		})
		if err == nil && intent.Status == stripe.PaymentIntentStatusSucceeded {
			return true
		}
	}
	return false
}
