// A consumer prepares an intent with Confirm spelled out as false. A second copy of it moves no money.
// expect: quiet
package confirmfalse

import (
	"encoding/json"

	"github.com/nats-io/nats.go/jetstream"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Handle(msg jetstream.Msg) error {
	var o Order
	if err := json.Unmarshal(msg.Data(), &o); err != nil {
		return err
	}
	_, err := paymentintent.New(&stripe.PaymentIntentParams{ // want no payment
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(false),
	})
	return err
}
