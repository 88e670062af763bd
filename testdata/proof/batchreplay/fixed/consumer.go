// Package fixed still commits its offset once for each batch, but claims each
// record, so a replayed one is skipped.
package fixed

import (
	"encoding/json"

	"github.com/IBM/sarama"

	"proof.test/billing"
	"proof.test/ledger"
)

const batchSize = 3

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
		if (msg.Offset+1)%batchSize == 0 {
			session.MarkMessage(msg, "")
		}
	}
	return nil
}
