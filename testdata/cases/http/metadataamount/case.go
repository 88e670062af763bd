// A refund of everything is refused the second time, whatever its metadata is called.
// expect: quiet
package metadataamount

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/hibiken/asynq"
)

func Handle(_ context.Context, t *asynq.Task) error {
	form := url.Values{"charge": {string(t.Payload())}, "metadata[amount]": {"900"}}
	req, _ := http.NewRequest("POST", "https://api.stripe.com/v1/refunds", strings.NewReader(form.Encode()))
	return send(req)
}

func send(req *http.Request) error {
	resp, err := http.DefaultClient.Do(req) // want no payment
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
