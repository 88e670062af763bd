// The helper logs its error and returns an empty ID. The loop runs until it has an ID.
// expect: error missingkey, error retryclaim
package emptyid

import (
	"log"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(o Order) string {
	for range 3 {
		if id := pay(o); id != "" { // want error retryclaim
			return id
		}
		time.Sleep(time.Second)
	}
	return ""
}

func pay(o Order) string {
	params := &stripe.PaymentIntentParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(true),
	}
	pi, err := paymentintent.New(params) // want error missingkey
	if err != nil {
		log.Print(err)
		return ""
	}
	return pi.ID
}
