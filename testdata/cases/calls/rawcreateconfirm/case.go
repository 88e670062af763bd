// A PaymentIntent is created and confirmed through the backend.
// expect: error missingkey, error consumerclaim
package rawcreateconfirm

import (
	"context"
	"net/http"

	"github.com/hibiken/asynq"
	"github.com/stripe/stripe-go/v76"
)

func Handle(_ context.Context, t *asynq.Task) error {
	backend, intent := stripe.GetBackend(stripe.APIBackend), &stripe.PaymentIntent{}
	params := &stripe.PaymentIntentParams{Customer: stripe.String(string(t.Payload()))}
	if err := backend.Call(http.MethodPost, "/v1/payment_intents", stripe.Key, params, intent); err != nil { // want error consumerclaim; error missingkey
		return err
	}
	route := stripe.FormatURLPath("/v1/payment_intents/%s/confirm", intent.ID)
	return backend.Call(http.MethodPost, route, stripe.Key, &stripe.PaymentIntentConfirmParams{}, intent)
}
