// A customer is deleted from a map only when the keyless charge succeeds, and the loop runs until the map is
// empty.
// expect: error missingkey, error retryclaim
package pendingset

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Collect(pending map[string]bool) {
	for len(pending) > 0 {
		for customer := range pending {
			if pay(customer) == nil { // want error retryclaim
				delete(pending, customer)
			}
		}
	}
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
