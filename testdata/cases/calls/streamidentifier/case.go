// Each event of a v2 meter event stream has a stable identifier, which counts as the key.
// expect: warning consumerclaim
package streamidentifier

import (
	"context"

	"github.com/hibiken/asynq"
	"github.com/stripe/stripe-go/v86"
)

func Handle(ctx context.Context, sc *stripe.Client, t *asynq.Task) error {
	return sc.V2BillingMeterEventStreams.Create(ctx, &stripe.V2BillingMeterEventStreamCreateParams{ // want warning consumerclaim; payment(consumer: stable key)
		Events: []*stripe.V2BillingMeterEventStreamCreateEventParams{{Identifier: stripe.String(string(t.Payload()))}},
	})
}
