// The key is stable, and the body has the time in it.
// expect: warning keyreuse, warning consumerclaim
package timestampinbody

import (
	"context"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/hibiken/asynq"
)

func Handle(_ context.Context, t *asynq.Task) error {
	form := url.Values{"customer": {string(t.Payload())}, "metadata[at]": {time.Now().String()}}
	req, _ := http.NewRequest("POST", "https://api.stripe.com/v1/charges", strings.NewReader(form.Encode())) // want warning keyreuse
	req.Header.Set("Idempotency-Key", string(t.Payload()))
	return send(req) // want warning consumerclaim
}

func send(req *http.Request) error {
	resp, err := http.DefaultClient.Do(req) // want payment(consumer: stable key)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
