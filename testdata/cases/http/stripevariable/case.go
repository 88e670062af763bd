// The name of the variable says whose address it holds.
// expect: error missingkey, error consumerclaim
package stripevariable

import (
	"context"
	"net/http"
	"net/url"
	"os"

	"github.com/hibiken/asynq"
)

func Handle(_ context.Context, t *asynq.Task) error {
	resp, err := http.PostForm(os.Getenv("STRIPE_API_BASE")+"/v1/transfers", // want error consumerclaim; error missingkey
		url.Values{"customer": {string(t.Payload())}})
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
