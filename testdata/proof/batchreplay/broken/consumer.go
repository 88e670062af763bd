// Package broken charges Kafka records with no key, and commits its offset
// once for each batch.
package broken

import (
	"encoding/json"

	"github.com/IBM/sarama"
	"github.com/stripe/stripe-go/v76/client"

	"proof.test/billing"
)

const batchSize = 3

// A Consumer charges the bills on a partition.
type Consumer struct{ Stripe *client.API }

func (c Consumer) ConsumeClaim(session sarama.ConsumerGroupSession, partition sarama.ConsumerGroupClaim) error {
	for msg := range partition.Messages() {
		var b billing.Bill
		if err := json.Unmarshal(msg.Value, &b); err != nil {
			return err
		}
		if _, err := c.Stripe.PaymentIntents.New(b.Params(session.Context())); err != nil {
			return err
		}
		if (msg.Offset+1)%batchSize == 0 {
			session.MarkMessage(msg, "")
		}
	}
	return nil
}
