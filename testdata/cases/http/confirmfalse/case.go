// The form says confirm=false.
// expect: quiet
package confirmfalse

import (
	"context"
	"net/http"
	"strings"

	"github.com/hibiken/asynq"
)

func Handle(_ context.Context, t *asynq.Task) error {
	req, _ := http.NewRequest("POST", "https://api.stripe.com/v1/payment_intents", strings.NewReader("confirm=false&customer="+string(t.Payload())))
	return send(req)
}

func send(req *http.Request) error {
	resp, err := http.DefaultClient.Do(req) // want no payment
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
