// A decoded order passes through two channels and changes its type on the way. The last stage keeps the
// consumer.
// expect: error missingkey, error consumerclaim
package stages

import (
	"encoding/json"
	"log"

	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type cart struct {
	ID, Customer string
	Prices       []int64
}

func Run(deliveries <-chan amqp.Delivery) {
	for o := range total(decode(deliveries)) {
		if err := pay(o); err != nil {
			log.Print(err)
		}
	}
}

func decode(deliveries <-chan amqp.Delivery) <-chan cart {
	carts := make(chan cart)
	go func() {
		defer close(carts)
		for d := range deliveries {
			var c cart
			if json.Unmarshal(d.Body, &c) == nil {
				carts <- c // want error consumerclaim
			}
		}
	}()
	return carts
}

func total(carts <-chan cart) <-chan Order {
	orders := make(chan Order)
	go func() {
		defer close(orders)
		for c := range carts {
			o := Order{ID: c.ID, Customer: c.Customer}
			for _, cents := range c.Prices {
				o.Cents += cents
			}
			orders <- o
		}
	}()
	return orders
}

func pay(o Order) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
