// A shared helper takes Confirm from a parameter. The consumer passes false, and the caller that passes true is
// in no scope, where a missing key is a warning. Each path is judged alone.
// expect: warning missingkey
package confirmparamfalse

import (
	"encoding/json"

	"github.com/IBM/sarama"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Handle(msg *sarama.ConsumerMessage) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	return createIntent(o, false)
}

func PayNow(o Order) error { return createIntent(o, true) }

func createIntent(o Order, confirm bool) error {
	_, err := paymentintent.New(&stripe.PaymentIntentParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(confirm),
	})
	return err
}
