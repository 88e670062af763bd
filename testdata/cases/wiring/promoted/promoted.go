// The handler embeds an interface, and what is wired into it embeds the type that charges. Both calls are to
// promoted methods.
// expect: error missingkey, error consumerclaim
package promoted

import (
	"encoding/json"
	"io"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Payer interface{ Pay(o Order) error }

type Billing interface {
	Payer
	io.Closer
}

type cards struct{}

func (cards) Pay(o Order) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}

type provider struct{ *cards }

func (provider) Close() error { return nil }

type Handler struct{ Billing }

func NewHandler() Handler { return Handler{provider{&cards{}}} }

func (h Handler) Handle(msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	return h.Pay(o) // want error consumerclaim
}
