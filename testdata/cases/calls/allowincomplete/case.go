// A subscription that is allowed to be incomplete still tries its first payment at once.
// expect: error missingkey, error consumerclaim
package allowincomplete

import (
	"context"

	"github.com/hibiken/asynq"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/subscription"
)

func Handle(_ context.Context, t *asynq.Task) error {
	id := string(t.Payload())
	_, err := subscription.New(&stripe.SubscriptionParams{Customer: &id, PaymentBehavior: stripe.String("allow_incomplete")}) // want error consumerclaim; error missingkey
	return err
}
