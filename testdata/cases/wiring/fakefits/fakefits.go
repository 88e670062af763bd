// The only type that fits the consumer's interface is a fake, which charges a test account with no key. Nothing
// wires it in, so its charge is in no scope.
// expect: warning missingkey
package fakefits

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

type Gateway interface {
	Charge(customer string, cents int64) error
}

type Handler struct{ Gateway Gateway }

func (h *Handler) Handle(msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	return h.Gateway.Charge(o.Customer, o.Cents)
}

// FakeGateway is for integration tests, which run with a test-mode key.
type FakeGateway struct{}

func (FakeGateway) Charge(customer string, cents int64) error {
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
