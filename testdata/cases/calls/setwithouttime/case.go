// A usage record that is set with no timestamp is set at the time of each repeat.
// expect: warning missingkey, warning consumerclaim
package setwithouttime

import (
	"context"

	"github.com/hibiken/asynq"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/usagerecord"
)

func Handle(_ context.Context, t *asynq.Task) error {
	id := string(t.Payload())
	_, err := usagerecord.New(&stripe.UsageRecordParams{SubscriptionItem: &id, Action: stripe.String("set")}) // want warning consumerclaim; warning missingkey; payment(consumer: no key)
	return err
}
