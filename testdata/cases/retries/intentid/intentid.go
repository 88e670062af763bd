// The error is only logged, and the loop stops once the SDK's result has an ID.
// expect: error missingkey, error retryclaim
package intentid

import (
	"log"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(o Order) string {
	for range 3 {
		params := &stripe.PaymentIntentParams{
			Amount:   stripe.Int64(o.Cents),
			Currency: stripe.String("usd"),
			Customer: stripe.String(o.Customer),
			Confirm:  stripe.Bool(true),
		}
		pi, err := paymentintent.New(params) // want error missingkey; error retryclaim
		if pi != nil && pi.ID != "" {
			return pi.ID
		}
		log.Print(err)
	}
	return ""
}
