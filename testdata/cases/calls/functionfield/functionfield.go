// The SDK's method is kept as a method value in a field, and called through it.
// expect: error missingkey, error consumerclaim
package functionfield

import (
	"encoding/json"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Biller struct {
	create func(*stripe.ChargeParams) (*stripe.Charge, error)
}

func NewBiller(b stripe.Backend, secret string) *Biller {
	return &Biller{create: charge.Client{B: b, Key: secret}.New} // want error missingkey
}

func (b *Biller) Handle(msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	_, err := b.create(&stripe.ChargeParams{ // want error consumerclaim
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
