// A consumer picks a gateway from a map by a name in the message, and one of them charges with no key.
// expect: error missingkey, error consumerclaim
package mapofgateways

import (
	"errors"
	"log"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

var gateways = map[string]Gateway{"trial": newDryRun(), "card": newCards()}

func Handle(msg kafka.Message) error {
	gateway, ok := gateways[string(msg.Value)]
	if !ok {
		return errors.New("no such plan")
	}
	return gateway.Charge(string(msg.Key)) // want error consumerclaim
}

type dryRun struct{}

func newDryRun() *dryRun { return &dryRun{} }

func (*dryRun) Charge(customer string) error {
	log.Print("would charge ", customer)
	return nil
}

type Gateway interface{ Charge(customer string) error }

type cards struct{}

func newCards() *cards { return &cards{} }

func (*cards) Charge(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
