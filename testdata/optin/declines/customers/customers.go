// The loop goes on after any error, but to the next customer: it is no retry.
// expect: quiet
package customers

import (
	"log"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

func Collect(api *client.API, customers []string, cents int64) {
	for _, customer := range customers {
		_, err := api.Charges.New(&stripe.ChargeParams{ // want payment(no scope: no key)
			Amount:   stripe.Int64(cents),
			Currency: stripe.String("usd"),
			Customer: stripe.String(customer),
		})
		if err != nil {
			log.Printf("charging %s: %v", customer, err)
			continue
		}
		log.Printf("charged %s", customer)
	}
}
