// Nothing says that the host in the environment is Stripe's.
// expect: quiet
package unknownhost

import (
	"context"
	"net/http"
	"net/url"
	"os"

	"github.com/hibiken/asynq"
)

func Handle(_ context.Context, t *asynq.Task) error {
	resp, err := http.PostForm(os.Getenv("LEDGER_URL")+"/v1/transfers", // want no payment
		url.Values{"customer": {string(t.Payload())}})
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
