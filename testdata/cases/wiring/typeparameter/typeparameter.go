// A generic worker calls a method of its type parameter, and is instantiated with the type that charges.
// expect: error missingkey, error consumerclaim
package typeparameter

import (
	"encoding/json"

	"github.com/IBM/sarama"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type processor interface{ process(o Order) error }

type cards struct{}

func (cards) process(o Order) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}

type worker[P processor] struct{ p P }

func (w worker[P]) handle(msg *sarama.ConsumerMessage) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	return w.p.process(o)
}

func Drain(c sarama.ConsumerGroupClaim) error {
	var w worker[cards]
	for msg := range c.Messages() {
		if err := w.handle(msg); err != nil { // want error consumerclaim
			return err
		}
	}
	return nil
}
