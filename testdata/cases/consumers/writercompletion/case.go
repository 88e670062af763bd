// The keyless charge is in the Completion of a kafka-go writer. Its messages are the ones just published, so it
// is no consumer.
// expect: warning missingkey
package writercompletion

import (
	"log"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func NewWriter(broker string) *kafka.Writer {
	return &kafka.Writer{
		Addr:  kafka.TCP(broker),
		Async: true,
		Completion: func(published []kafka.Message, err error) {
			if err != nil {
				return
			}
			for _, msg := range published {
				log.Print(pay(string(msg.Key)))
			}
		},
	}
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
