// A refund whose form has no amount is refused the second time.
// expect: quiet
package fullrefund

import (
	"context"
	"net/http"
	"net/url"

	"github.com/hibiken/asynq"
)

func Handle(_ context.Context, t *asynq.Task) error {
	resp, err := http.PostForm("https://api.stripe.com/v1/refunds", // want no payment
		url.Values{"charge": {string(t.Payload())}})
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
