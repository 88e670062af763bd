// A raw refund whose body has no amount is refused the second time.
// expect: quiet
package rawfullrefund

import (
	"context"
	"net/http"

	"github.com/hibiken/asynq"
	stripe82 "github.com/stripe/stripe-go/v82"
)

func Handle(_ context.Context, t *asynq.Task) error {
	_, err := stripe82.RawRequest(http.MethodPost, "/v1/refunds", "charge="+string(t.Payload()), nil) // want no payment
	return err
}
