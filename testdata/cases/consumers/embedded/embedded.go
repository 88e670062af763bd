// The handler's parameter is a struct of the service's own that embeds the broker's message.
// expect: error missingkey, error consumerclaim
package embedded

import (
	"encoding/json"
	"log"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Envelope struct {
	kafka.Message
	Tenant string
}

func Handle(e Envelope) error {
	var o Order
	if err := json.Unmarshal(e.Value, &o); err != nil {
		return err
	}
	log.Print("charging for ", e.Tenant)
	return pay(o) // want error consumerclaim
}

func pay(o Order) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
