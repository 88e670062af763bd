// An empty ID marks a failure of the keyless payment, but the loop moves on to the next order.
// expect: warning missingkey
package emptyidbatch

import (
	"log"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(orders []Order) (ids []string) {
	for _, o := range orders {
		if id := pay(o); id != "" {
			ids = append(ids, id)
		}
	}
	return ids
}

func pay(o Order) string {
	params := &stripe.PaymentIntentParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(true),
	}
	pi, err := paymentintent.New(params) // want warning missingkey; payment(no scope: no key)
	if err != nil {
		log.Print(err)
		return ""
	}
	return pi.ID
}
