// A PaymentIntent whose form has no confirm moves no money.
// expect: quiet
package unconfirmed

import (
	"context"
	"net/http"
	"net/url"

	"github.com/hibiken/asynq"
)

func Handle(_ context.Context, t *asynq.Task) error {
	resp, err := http.PostForm("https://api.stripe.com/v1/payment_intents", // want no payment
		url.Values{"customer": {string(t.Payload())}})
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
