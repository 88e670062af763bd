// A saga retries only the steps that a flag marks. The keyless charge is not one of them, so it runs once.
// expect: warning missingkey
package sagaflag

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type step struct {
	run     func() error
	retried bool
}

func (s step) execute() (err error) {
	if !s.retried {
		return s.run()
	}
	for range 3 {
		if err = s.run(); err == nil {
			break
		}
	}
	return err
}

func Checkout(customer string, ship func() error) error {
	for _, s := range []step{{run: func() error { return pay(customer) }}, {run: ship, retried: true}} {
		if err := s.execute(); err != nil {
			return err
		}
	}
	return nil
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
