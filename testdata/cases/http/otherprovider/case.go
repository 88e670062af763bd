// Another provider's API has /v1/charges too.
// expect: quiet
package otherprovider

import (
	"context"
	"net/http"
	"net/url"

	"github.com/hibiken/asynq"
)

func Handle(_ context.Context, t *asynq.Task) error {
	resp, err := http.PostForm("https://pay.example/v1/charges", // want no payment
		url.Values{"customer": {string(t.Payload())}})
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
