// A shared helper takes Confirm from a parameter. The consumer passes true, so its keyless intent moves money.
// expect: error missingkey, error consumerclaim
package confirmparam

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
	return createIntent(o, true) // want error consumerclaim
}

func createIntent(o Order, confirm bool) error {
	_, err := paymentintent.New(&stripe.PaymentIntentParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(confirm),
	})
	return err
}
