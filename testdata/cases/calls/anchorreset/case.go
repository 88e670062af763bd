// Resetting a subscription's billing anchor invoices it at once, on each repeat.
// expect: error missingkey, error consumerclaim
package anchorreset

import (
	"context"

	"github.com/hibiken/asynq"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/subscription"
)

func Handle(_ context.Context, t *asynq.Task) error {
	id := string(t.Payload())
	_, err := subscription.Update(id, &stripe.SubscriptionParams{BillingCycleAnchorNow: stripe.Bool(true)}) // want error consumerclaim; error missingkey
	return err
}
