// Invoice items are appended to an update in a loop.
// expect: error missingkey, error consumerclaim
package appendeditems

import (
	"context"
	"strings"

	"github.com/hibiken/asynq"
	stripe82 "github.com/stripe/stripe-go/v82"
)

type Handler struct{ Stripe *stripe82.Client }

func (h Handler) ProcessTask(ctx context.Context, t *asynq.Task) error {
	params := &stripe82.SubscriptionUpdateParams{}
	for _, price := range strings.Fields(string(t.Payload())) {
		params.AddInvoiceItems = append(params.AddInvoiceItems, &stripe82.SubscriptionUpdateAddInvoiceItemParams{Price: &price})
	}
	_, err := h.Stripe.V1Subscriptions.Update(ctx, t.Type(), params) // want error consumerclaim; error missingkey
	return err
}
