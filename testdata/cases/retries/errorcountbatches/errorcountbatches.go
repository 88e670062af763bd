// The loop takes a new batch each time, and stops at the first that collects errors. No keyless payment is sent
// again.
// expect: warning missingkey
package errorcountbatches

import (
	"errors"
	"slices"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(orders []Order) error {
	var errs []error
	for batch := range slices.Chunk(orders, 50) {
		for _, o := range batch {
			if err := pay(o); err != nil {
				errs = append(errs, err)
			}
		}
		if len(errs) > 0 {
			break
		}
	}
	return errors.Join(errs...)
}

func pay(o Order) error {
	params := &stripe.PaymentIntentParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(true),
	}
	_, err := paymentintent.New(params) // want warning missingkey; payment(no scope: no key)
	return err
}
