// With the action "set" and no Timestamp, each repeat is recorded at its own moment. Whether they add up depends
// on the price, so the findings are warnings.
// expect: warning missingkey, warning consumerclaim
package usagesetnow

import (
	"encoding/json"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/usagerecord"
)

func Handle(msg kafka.Message) error {
	var usage struct {
		Item  string
		Units int64
	}
	if err := json.Unmarshal(msg.Value, &usage); err != nil {
		return err
	}
	_, err := usagerecord.New(&stripe.UsageRecordParams{ // want warning consumerclaim; warning missingkey; payment(consumer: no key)
		SubscriptionItem: &usage.Item,
		Quantity:         &usage.Units,
		Action:           stripe.String("set"),
	})
	return err
}
