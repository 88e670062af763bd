// An update of a subscription adds invoice items.
// expect: error missingkey, error consumerclaim
package invoiceitemsadded

import (
	"bytes"
	"context"
	"net/http"
	"net/url"

	"github.com/hibiken/asynq"
)

func Handle(_ context.Context, t *asynq.Task) error {
	form := url.Values{}
	form.Set("add_invoice_items[0][price]", "price_setup")
	address, err := url.JoinPath("https://api.stripe.com", "v1", "subscriptions", string(t.Payload()))
	if err != nil {
		return err
	}
	req, _ := http.NewRequest("POST", address, bytes.NewReader([]byte(form.Encode())))
	return send(req) // want error consumerclaim
}

func send(req *http.Request) error {
	resp, err := http.DefaultClient.Do(req) // want error missingkey
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
