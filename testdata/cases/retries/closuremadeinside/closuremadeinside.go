// The retried code only loads the order and builds a closure. The closure charges with no key, once, after the
// retry is over.
// expect: warning missingkey
package closuremadeinside

import (
	"github.com/avast/retry-go/v4"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(load func() (Order, error)) error {
	var settle func() error
	err := retry.Do(func() error {
		o, err := load()
		settle = func() error { return pay(o) }
		return err
	})
	if err != nil {
		return err
	}
	return settle()
}

func pay(o Order) error {
	_, err := paymentintent.New(&stripe.PaymentIntentParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(true),
	})
	return err
}
