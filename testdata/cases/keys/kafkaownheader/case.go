// The key is one of the publisher's own Kafka headers.
// expect: warning consumerclaim
package kafkaownheader

import (
	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func order(msg kafka.Message) string {
	for _, h := range msg.Headers {
		if h.Key == "order" {
			return string(h.Value)
		}
	}
	return string(msg.Key)
}

func Handle(msg kafka.Message) error { return bill("order/" + order(msg)) } // want warning consumerclaim

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(consumer: stable key)
	return err
}
