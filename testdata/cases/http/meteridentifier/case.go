// A meter event's identifier counts as its key.
// expect: warning consumerclaim
package meteridentifier

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/hibiken/asynq"
)

func Handle(_ context.Context, t *asynq.Task) error {
	form := url.Values{"event_name": {"tokens"}, "identifier": {"use/" + string(t.Payload())}}
	req, _ := http.NewRequest("POST", "https://api.stripe.com/v1/billing/meter_events", strings.NewReader(form.Encode()))
	return send(req) // want warning consumerclaim
}

func send(req *http.Request) error {
	resp, err := http.DefaultClient.Do(req) // want payment(consumer: stable key)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
