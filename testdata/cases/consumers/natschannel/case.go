// The older JetStream API puts its messages on a channel.
// expect: error missingkey, error consumerclaim
package natschannel

import (
	"github.com/nats-io/nats.go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Listen(js nats.JetStreamContext) error {
	messages := make(chan *nats.Msg, 64)
	if _, err := js.ChanSubscribe("orders", messages); err != nil {
		return err
	}
	for m := range messages {
		if billKeyless(string(m.Data)) == nil { // want error consumerclaim
			_ = m.Ack()
		}
	}
	return nil
}

func billKeyless(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: stripe.String(customer)}) // want error missingkey
	return err
}
