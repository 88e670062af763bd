// Each round collects the orders whose charge failed, and the next round charges those again.
// expect: error missingkey, error retryclaim
package failedlist

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(pending []Order) []Order {
	for round := 0; round < 3 && len(pending) > 0; round++ {
		var failed []Order
		for _, o := range pending {
			if _, err := pay(o); err != nil { // want error retryclaim
				failed = append(failed, o)
			}
		}
		pending = failed
	}
	return pending
}

func pay(o Order) (*stripe.Charge, error) {
	return charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
}
