// A subscription that waits for its first payment charges nobody.
// expect: quiet
package incomplete

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/hibiken/asynq"
)

func Handle(_ context.Context, t *asynq.Task) error {
	form := url.Values{"customer": {string(t.Payload())}, "payment_behavior": {"default_incomplete"}}
	req, _ := http.NewRequest("POST", "https://api.stripe.com/v1/subscriptions", strings.NewReader(form.Encode()))
	return send(req)
}

func send(req *http.Request) error {
	resp, err := http.DefaultClient.Do(req) // want no payment
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
