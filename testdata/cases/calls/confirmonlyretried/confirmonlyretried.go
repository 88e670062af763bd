// The intent is created once, before the retry, and only its confirmation is repeated. Stripe refuses to
// confirm it twice.
// expect: may missingkey
package confirmonlyretried

import (
	"github.com/avast/retry-go/v4"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(o Order) error {
	intent, err := paymentintent.New(&stripe.PaymentIntentParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	if err != nil {
		return err
	}
	return retry.Do(func() error {
		_, err := paymentintent.Confirm(intent.ID, nil)
		return err
	})
}
