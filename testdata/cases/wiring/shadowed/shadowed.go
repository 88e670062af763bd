// The type wired into the consumer embeds the one that charges with no key, and overrides its method with a dry
// run.
// expect: warning missingkey
package shadowed

import (
	"encoding/json"
	"log"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Payer interface{ Pay(o Order) error }

type Cards struct{}

func (Cards) Pay(o Order) error {
	_, err := paymentintent.New(&stripe.PaymentIntentParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(true),
	})
	return err
}

type dryRun struct{ Cards }

func (dryRun) Pay(o Order) error {
	log.Print("would charge ", o.ID)
	return nil
}

type Handler struct{ payer Payer }

func NewHandler() Handler { return Handler{payer: dryRun{}} }

func (h Handler) Handle(msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	return h.payer.Pay(o)
}
