// An update of a subscription that leaves its anchor alone and adds no items bills nothing.
// expect: quiet
package serviceupdate

import (
	"context"

	"github.com/hibiken/asynq"
	stripe82 "github.com/stripe/stripe-go/v82"
)

type Handler struct{ Stripe *stripe82.Client }

func (h Handler) ProcessTask(ctx context.Context, t *asynq.Task) error {
	_, err := h.Stripe.V1Subscriptions.Update(ctx, string(t.Payload()), &stripe82.SubscriptionUpdateParams{ // want no payment
		BillingCycleAnchorNow: stripe82.Bool(false),
		CancelAtPeriodEnd:     stripe82.Bool(true),
	})
	return err
}
