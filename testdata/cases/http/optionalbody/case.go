// A helper has a body only if it is given a form, and the PaymentIntent's has no confirm.
// expect: quiet
package optionalbody

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/hibiken/asynq"
)

func call(method, route string, form url.Values) error {

	var body io.Reader
	if form != nil {
		body = strings.NewReader(form.Encode())
	}
	req, err := http.NewRequest(method, "https://api.stripe.com"+route, body)
	if err != nil {
		return err
	}
	return send(req)
}

func Handle(_ context.Context, t *asynq.Task) error {
	id := string(t.Payload())
	if err := call("GET", "/v1/charges?customer="+id, nil); err != nil {
		return err
	}
	form := make(url.Values)
	form.Add("customer", id)
	return call("POST", "/v1/payment_intents", form)
}

func send(req *http.Request) error {
	resp, err := http.DefaultClient.Do(req) // want no payment
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
