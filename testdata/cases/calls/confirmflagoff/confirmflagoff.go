// A shared helper sets Confirm only under a flag. The consumer turns the flag off, and the caller that turns it
// on is in no scope, where a missing key is a warning.
// expect: warning missingkey
package confirmflagoff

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
	return createIntent(o, false)
}

func PayNow(o Order) error { return createIntent(o, true) }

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
	_, err := paymentintent.New(params) // want warning missingkey; payment(no scope: no key)
	return err
}
