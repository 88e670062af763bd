// PostForm cannot send an Idempotency-Key.
// expect: error missingkey, error consumerclaim
package postform

import (
	"context"
	"net/http"
	"net/url"

	"github.com/hibiken/asynq"
)

func Handle(_ context.Context, t *asynq.Task) error {
	resp, err := http.PostForm("https://api.stripe.com/v1/charges", // want error consumerclaim; error missingkey
		url.Values{"customer": {string(t.Payload())}})
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
