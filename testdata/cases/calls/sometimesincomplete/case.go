// The subscription waits for its first payment on only one path.
// expect: error missingkey, error consumerclaim
package sometimesincomplete

import (
	"context"

	"github.com/hibiken/asynq"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/subscription"
)

func Handle(_ context.Context, t *asynq.Task) error {
	params := &stripe.SubscriptionParams{Customer: stripe.String(string(t.Payload()))}
	if t.Type() == "trial" {
		params.PaymentBehavior = stripe.String("default_incomplete")
	}
	_, err := subscription.New(params) // want error consumerclaim; error missingkey
	return err
}
