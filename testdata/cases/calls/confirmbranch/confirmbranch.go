// Confirm is assigned after the literal, and only when the order has a saved card. It may be true, which is
// enough.
// expect: error missingkey, error consumerclaim
package confirmbranch

import (
	"encoding/json"

	"github.com/nats-io/nats.go/jetstream"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	Customer, Card string
	Cents          int64
}

func Handle(msg jetstream.Msg) error {
	var o Order
	if err := json.Unmarshal(msg.Data(), &o); err != nil {
		return err
	}
	params := &stripe.PaymentIntentParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	if o.Card != "" {
		params.PaymentMethod = &o.Card
		params.Confirm = new(true)
	}
	_, err := paymentintent.New(params) // want error consumerclaim; error missingkey
	return err
}
