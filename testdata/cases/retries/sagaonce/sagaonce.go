// A slice of saga steps, one of them a keyless payment, is run once.
// expect: warning missingkey
package sagaonce

import (
	"fmt"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Step struct {
	Name string
	Do   func() error
}

func run(steps []Step) error {
	for _, s := range steps {
		if err := s.Do(); err != nil {
			return fmt.Errorf("%s: %w", s.Name, err)
		}
	}
	return nil
}

func Checkout(o Order, ship func() error) (err error) {
	steps := []Step{
		{Name: "charge", Do: func() error { return pay(o) }},
		{Name: "ship", Do: ship},
	}
	return run(steps)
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
