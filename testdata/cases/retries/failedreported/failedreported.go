// The orders whose keyless charge failed are collected over all the batches and returned. None is tried again.
// expect: warning missingkey
package failedreported

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(batches [][]Order) (failed []Order) {
	for _, batch := range batches {
		for _, o := range batch {
			if _, err := pay(o); err != nil {
				failed = append(failed, o)
			}
		}
	}
	return failed
}

func pay(o Order) (*stripe.Charge, error) {
	return charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
}
