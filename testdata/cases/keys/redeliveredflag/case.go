// A redelivery gets a key of its own.
// expect: error stablekey, error consumerclaim
package redeliveredflag

import (
	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Handle(d amqp.Delivery) error {
	key := string(d.Body)
	if d.Redelivered {
		key += "-again"
	}
	return bill(key) // want error consumerclaim; error stablekey
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params)
	return err
}
