// A shared helper sets Confirm only under a flag, and the consumer is the caller that turns it on.
// expect: error missingkey, error consumerclaim
package confirmflagon

import (
	"encoding/json"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Handle(msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	return createIntent(o, true) // want error consumerclaim
}

func Prepare(o Order) error { return createIntent(o, false) }

func createIntent(o Order, offSession bool) error {
	params := &stripe.PaymentIntentParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	if offSession {
		params.OffSession = stripe.Bool(true)
		params.Confirm = stripe.Bool(true)
	}
	_, err := paymentintent.New(params) // want error missingkey
	return err
}
