// A usage record with the action "set" and a Timestamp overwrites itself when it is sent again.
// expect: quiet
package usageset

import (
	"encoding/json"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/usagerecord"
)

func Handle(msg kafka.Message) error {
	var usage struct {
		Item      string
		Units, At int64
	}
	if err := json.Unmarshal(msg.Value, &usage); err != nil {
		return err
	}
	_, err := usagerecord.New(&stripe.UsageRecordParams{ // want no payment
		SubscriptionItem: &usage.Item,
		Quantity:         &usage.Units,
		Timestamp:        &usage.At,
		Action:           stripe.String(stripe.UsageRecordActionSet),
	})
	return err
}
