// A pull subscription of the older JetStream API redelivers.
// expect: error missingkey, error consumerclaim
package natspull

import (
	"github.com/nats-io/nats.go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Listen(js nats.JetStreamContext) error {
	sub, err := js.PullSubscribe("orders", "billing")
	if err != nil {
		return err
	}
	for {
		batch, err := sub.Fetch(10)
		if err != nil {
			return err
		}
		for _, m := range batch {
			_ = billKeyless(string(m.Data)) // want error consumerclaim
		}
	}
}

func billKeyless(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: stripe.String(customer)}) // want error missingkey
	return err
}
