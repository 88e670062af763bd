// Whether deliveries are acknowledged by themselves is a setting, so they may come again.
// expect: error missingkey, error consumerclaim
package autoacksetting

import (
	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Listen(channel *amqp.Channel, auto bool) error {
	deliveries, err := channel.Consume("orders", "", auto, false, false, false, nil)
	if err != nil {
		return err
	}
	for d := range deliveries {
		_ = billKeyless(string(d.Body)) // want error consumerclaim
	}
	return nil
}

func billKeyless(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: stripe.String(customer)}) // want error missingkey
	return err
}
