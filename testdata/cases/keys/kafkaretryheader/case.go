// The key has a retry count from a Kafka header in it.
// expect: error stablekey, error consumerclaim
package kafkaretryheader

import (
	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func attempt(msg kafka.Message) string {
	for _, h := range msg.Headers {
		if h.Key == "x-retry-count" {
			return string(h.Value)
		}
	}
	return "0"
}

func Handle(msg kafka.Message) error { return bill(string(msg.Key) + attempt(msg)) } // want error consumerclaim; error stablekey

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params)
	return err
}
