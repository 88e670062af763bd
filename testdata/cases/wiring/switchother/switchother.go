// A type switch dispatches commands. The consumer passes the type that only reminds, and a caller in no scope
// passes the one that charges with no key.
// expect: warning missingkey
package switchother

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
	return apply(remind{o})
}

func Submit(o Order) error { return apply(collect{o}) }

func pay(o Order) error {
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
