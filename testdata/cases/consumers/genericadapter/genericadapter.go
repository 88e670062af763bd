// A generic adapter decodes each message and calls a typed handler, which knows nothing of the broker.
// expect: error missingkey, error consumerclaim
package genericadapter

import (
	"encoding/json"
	"log"

	"github.com/nats-io/nats.go/jetstream"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Start(c jetstream.Consumer) (jetstream.ConsumeContext, error) {
	return c.Consume(typed(pay))
}

func typed[T any](handle func(T) error) jetstream.MessageHandler {
	return func(msg jetstream.Msg) {
		var v T
		if json.Unmarshal(msg.Data(), &v) == nil && handle(v) == nil { // want error consumerclaim
			if err := msg.Ack(); err != nil {
				log.Print(err)
			}
		}
	}
}

func pay(o Order) error {
	_, err := invoiceitem.New(&stripe.InvoiceItemParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
