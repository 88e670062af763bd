// Success shows only in a string field of the result.
// expect: error missingkey, error retryclaim
package outcomefield

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Outcome struct {
	Status, Reason string
}

func attempt(o Order) Outcome {
	if err := pay(o); err != nil {
		return Outcome{Status: "failed", Reason: err.Error()}
	}
	return Outcome{Status: "paid"}
}

func Collect(o Order) (out Outcome) {
	for range 3 {
		if out = attempt(o); out.Status == "paid" { // want error retryclaim
			break
		}
	}
	return out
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
