// A helper takes the verb, path and key, and its caller gives the payment none.
// expect: error missingkey, error consumerclaim
package helperkeyless

import (
	"bytes"
	"context"
	"net/http"
	"net/url"

	"github.com/hibiken/asynq"
)

type API struct {
	base string
	doer interface {
		Do(*http.Request) (*http.Response, error)
	}
}

func New() *API { return &API{base: "https://api.stripe.com/v1", doer: http.DefaultClient} }

func (a *API) call(ctx context.Context, method, path, key string, form url.Values) error {
	req, err := http.NewRequestWithContext(ctx, method, a.base+path, bytes.NewBufferString(form.Encode()))
	if err != nil {
		return err
	}
	if key != "" {
		req.Header.Set("idempotency-key", key)
	}
	resp, err := a.doer.Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func (a *API) ProcessTask(ctx context.Context, t *asynq.Task) error {
	id := string(t.Payload())
	if err := a.call(ctx, http.MethodGet, "/transfers", "", nil); err != nil {
		return err
	}
	if err := a.call(ctx, http.MethodPost, "/customers/"+id, "", url.Values{"description": {"due"}}); err != nil {
		return err
	}
	form := url.Values{}
	form.Set("customer", id)
	form.Set("confirm", "true")
	return a.call(ctx, http.MethodPost, "/payment_intents", "", form) // want error consumerclaim; error missingkey
}
