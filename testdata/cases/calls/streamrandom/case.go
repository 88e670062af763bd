// Each event of a v2 meter event stream gets a random identifier.
// expect: error stablekey, error consumerclaim
package streamrandom

import (
	"context"

	"github.com/google/uuid"
	"github.com/hibiken/asynq"
	"github.com/stripe/stripe-go/v86"
)

func Handle(ctx context.Context, sc *stripe.Client, t *asynq.Task) error {
	return sc.V2BillingMeterEventStreams.Create(ctx, &stripe.V2BillingMeterEventStreamCreateParams{ // want error consumerclaim
		Events: []*stripe.V2BillingMeterEventStreamCreateEventParams{{Identifier: stripe.String(t.Type() + uuid.NewString())}}, // want error stablekey
	})
}
