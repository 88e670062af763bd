// The fields of a raw request are in its body.
// expect: error missingkey, error consumerclaim
package rawpartialrefund

import (
	"context"
	"net/http"

	"github.com/hibiken/asynq"
	stripe82 "github.com/stripe/stripe-go/v82"
)

func Handle(_ context.Context, t *asynq.Task) error {
	_, err := stripe82.RawRequest(http.MethodPost, "/v1/refunds", "amount=500&charge="+string(t.Payload()), nil) // want error consumerclaim; error missingkey
	return err
}
