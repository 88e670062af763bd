// Package fixed claims and keys each Kafka record by the bill in its body.
package fixed

import (
	"encoding/json"

	"github.com/IBM/sarama"

	"proof.test/billing"
	"proof.test/ledger"
)

// A Consumer charges the bills on a partition.
type Consumer struct{ Ledger *ledger.Ledger }

// ConsumeClaim is what sarama calls for each partition.
func (c Consumer) ConsumeClaim(session sarama.ConsumerGroupSession, partition sarama.ConsumerGroupClaim) error {
	for msg := range partition.Messages() {
		var b billing.Bill
		if err := json.Unmarshal(msg.Value, &b); err != nil {
			return err
		}
		if err := c.Ledger.Collect(session.Context(), b); err != nil {
			return err
		}
		session.MarkMessage(msg, "")
	}
	return nil
}
