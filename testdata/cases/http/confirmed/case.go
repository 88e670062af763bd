// A PaymentIntent whose form says confirm is a payment.
// expect: error missingkey, error consumerclaim
package confirmed

import (
	"context"
	"net/http"
	"net/url"

	"github.com/hibiken/asynq"
)

func Handle(_ context.Context, t *asynq.Task) error {
	resp, err := http.PostForm("https://api.stripe.com/v1/payment_intents", // want error consumerclaim; error missingkey
		url.Values{"customer": {string(t.Payload())}, "confirm": {"true"}})
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
