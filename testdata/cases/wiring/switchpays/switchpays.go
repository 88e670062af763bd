// A type switch dispatches commands, and the consumer passes the type whose case charges.
// expect: error missingkey, error consumerclaim
package switchpays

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

type (
	collect struct{ Order }
	remind  struct{ Order }
)

func apply(cmd any) error {
	switch c := cmd.(type) {
	case collect:
		return pay(c.Order)
	case remind:
		log.Print("reminding ", c.Customer)
	}
	return nil
}

func Handle(msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	return apply(collect{o}) // want error consumerclaim
}

func Submit(o Order) error { return apply(remind{o}) }

func pay(o Order) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
