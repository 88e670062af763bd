// The loop's counter picks a different card each time, and any error moves it on. After a timeout both cards may
// be charged.
// expect: error retryclaim, may stablekey
package cardsbyindex

import (
	"fmt"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(o Order, cards []string) (err error) {
	for i := 0; i < len(cards); i++ {
		params := &stripe.PaymentIntentParams{
			Amount:   stripe.Int64(o.Cents),
			Currency: stripe.String("usd"),
			Customer: stripe.String(o.Customer),
			Confirm:  stripe.Bool(true),
		}
		params.PaymentMethod = &cards[i]
		params.SetIdempotencyKey(fmt.Sprintf("%s/card/%d", o.ID, i)) // want error stablekey
		if _, err = paymentintent.New(params); err == nil {          // want error retryclaim
			return nil
		}
	}
	return err
}
