// The whole batch runs again until a round collects no errors.
// expect: error missingkey, error retryclaim
package errorcount

import (
	"errors"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(orders []Order) error {
	var errs []error
	for range 3 {
		errs = nil
		for _, o := range orders {
			if err := pay(o); err != nil { // want error retryclaim
				errs = append(errs, err)
			}
		}
		if len(errs) == 0 {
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
	_, err := paymentintent.New(params) // want error missingkey
	return err
}
