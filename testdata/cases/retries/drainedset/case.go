// A customer is deleted from a map whatever the keyless charge returns, so none is charged twice.
// expect: warning missingkey
package drainedset

import (
	"log"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Collect(pending map[string]bool) {
	for len(pending) > 0 {
		for customer := range pending {
			delete(pending, customer)
			log.Print(pay(customer))
		}
	}
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
