// A slice of saga steps is run again from the start when any step fails.
// expect: error missingkey, error retryclaim
package sagawhole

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
	for range 3 {
		if err = run(steps); err == nil { // want error retryclaim
			return nil
		}
	}
	return err
}

func pay(o Order) error {
	params := &stripe.PaymentIntentParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(true),
	}
	_, err := paymentintent.New(params) // want error missingkey
	return err
}
