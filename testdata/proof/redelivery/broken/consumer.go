// Package broken gives each Kafka record an ID on receipt, and keys the charge
// with that ID.
package broken

import (
	"context"
	"encoding/json"

	"github.com/IBM/sarama"
	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76/client"

	"proof.test/billing"
)

type envelope struct {
	id   string
	body []byte
}

// A Consumer charges the bills on a partition.
type Consumer struct{ Stripe *client.API }

func (c Consumer) ConsumeClaim(session sarama.ConsumerGroupSession, partition sarama.ConsumerGroupClaim) error {
	for msg := range partition.Messages() {
		if err := c.process(session.Context(), envelope{id: uuid.NewString(), body: msg.Value}); err != nil {
			return err
		}
		session.MarkMessage(msg, "")
	}
	return nil
}

func (c Consumer) process(ctx context.Context, e envelope) error {
	var b billing.Bill
	if err := json.Unmarshal(e.body, &b); err != nil {
		return err
	}
	params := b.Params(ctx)
	params.SetIdempotencyKey(e.id)
	_, err := c.Stripe.PaymentIntents.New(params)
	return err
}
