// A partial refund is posted with a body that Sprintf makes.
// expect: error missingkey, error consumerclaim
package postbody

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/hibiken/asynq"
)

func Handle(_ context.Context, t *asynq.Task) error {
	body := fmt.Sprintf("charge=%s&amount=%d", t.Payload(), 500)
	resp, err := http.Post("https://api.stripe.com/v1/refunds", "application/x-www-form-urlencoded", strings.NewReader(body)) // want error consumerclaim; error missingkey
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
