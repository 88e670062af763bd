// A subscription item with a price of its own is new each time, so Stripe does not refuse the second.
// expect: error missingkey, error consumerclaim
package inlinepriceitem

import (
	"context"

	"github.com/hibiken/asynq"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/subscriptionitem"
)

func Handle(_ context.Context, t *asynq.Task) error {
	id := string(t.Payload())
	_, err := subscriptionitem.New(&stripe.SubscriptionItemParams{ // want error consumerclaim; error missingkey
		Subscription: &id,
		PriceData:    &stripe.SubscriptionItemPriceDataParams{UnitAmount: stripe.Int64(900)},
	})
	return err
}
