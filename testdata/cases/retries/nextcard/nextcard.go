// Any failure moves the loop along a linked list to the customer's next card. After a timeout both cards may be
// charged.
// expect: error missingkey, error retryclaim
package nextcard

import (
	"errors"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Card struct {
	ID   string
	Next *Card
}

func Collect(o Order, first *Card) error {
	for card := first; card != nil; card = card.Next {
		_, err := paymentintent.New(&stripe.PaymentIntentParams{ // want error missingkey; error retryclaim
			Amount:        stripe.Int64(o.Cents),
			Currency:      stripe.String("usd"),
			Customer:      stripe.String(o.Customer),
			PaymentMethod: stripe.String(card.ID),
			Confirm:       stripe.Bool(true),
		})
		if err == nil {
			return nil
		}
	}
	return errors.New("no card was accepted")
}
