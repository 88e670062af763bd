// Confirm points to a variable that is true.
// expect: error missingkey, error consumerclaim
package confirmbypointer

import (
	"context"

	"github.com/hibiken/asynq"
	"github.com/stripe/stripe-go/v76"
	stripeclient "github.com/stripe/stripe-go/v76/client"
)

type Handler struct{ API *stripeclient.API }

func (h Handler) ProcessTask(_ context.Context, t *asynq.Task) error {
	confirm := true
	_, err := h.API.PaymentIntents.New(&stripe.PaymentIntentParams{Customer: new(string(t.Payload())), Confirm: &confirm}) // want error consumerclaim; error missingkey
	return err
}
