// A meter event's Identifier counts as its key. This one is stable, so only the claim is missing.
// expect: warning consumerclaim
package meterkeyed

import (
	"encoding/json"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/billing/meterevent"
)

func Handle(msg kafka.Message) error {
	var usage struct{ ID, Customer, Units string }
	if err := json.Unmarshal(msg.Value, &usage); err != nil {
		return err
	}
	_, err := meterevent.New(&stripe.BillingMeterEventParams{ // want warning consumerclaim; payment(consumer: stable key)
		EventName:  stripe.String("tokens"),
		Identifier: &usage.ID,
		Payload:    map[string]string{"stripe_customer_id": usage.Customer, "value": usage.Units},
	})
	return err
}
