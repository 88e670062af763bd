// The function charges a closing fee once, after its receive loop has ended. The keyless charge handles no
// message.
// expect: warning missingkey
package afterloop

import (
	"log"

	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Run(deliveries <-chan amqp.Delivery, fee Order) error {
	for d := range deliveries {
		log.Printf("received %s", d.Body)
		if err := d.Ack(false); err != nil {
			return err
		}
	}
	return pay(fee)
}

func pay(o Order) error {
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
