// The events of a batch have no identifiers.
// expect: error missingkey, error consumerclaim
package streamkeyless

import (
	"context"

	"github.com/hibiken/asynq"
	stripe82 "github.com/stripe/stripe-go/v82"
)

type Handler struct{ Stripe *stripe82.Client }

func (h Handler) ProcessTask(ctx context.Context, t *asynq.Task) error {
	params := &stripe82.V2BillingMeterEventStreamCreateParams{}
	params.Events = append(params.Events, &stripe82.V2BillingMeterEventStreamCreateEventParams{EventName: stripe82.String(t.Type())})
	return h.Stripe.V2BillingMeterEventStreams.Create(ctx, params) // want error consumerclaim; error missingkey
}
