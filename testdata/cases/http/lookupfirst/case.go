// The handler searches Stripe for the charge first, and sends a stable key.
// expect: quiet
package lookupfirst

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"

	"github.com/hibiken/asynq"
)

func charges(id string) (int, error) {
	resp, err := http.Get("https://api.stripe.com/v1/charges/search?query=" + url.QueryEscape(id))
	if err != nil {
		return 0, err
	}
	defer resp.Body.Close()

	var found struct{ Data []struct{ ID string } }
	err = json.NewDecoder(resp.Body).Decode(&found)
	return len(found.Data), err
}

func Handle(_ context.Context, t *asynq.Task) error {
	id := string(t.Payload())
	if n, err := charges(id); err != nil || n > 0 {
		return err
	}
	req, _ := http.NewRequest("POST", "https://api.stripe.com/v1/charges", strings.NewReader("customer="+id))
	req.Header.Set("Idempotency-Key", "order/"+id)
	return send(req)
}

func send(req *http.Request) error {
	resp, err := http.DefaultClient.Do(req) // want payment(consumer: stable key, prior check)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
