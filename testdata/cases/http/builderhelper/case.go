// One helper builds each request and another sends it. Only the transfer's key is random.
// expect: error stablekey, error consumerclaim
package builderhelper

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/google/uuid"
	"github.com/hibiken/asynq"
)

type Client struct{ base, secret string }

func New(base, secret string) *Client {
	return &Client{base: strings.TrimRight(cmp.Or(base, "https://api.stripe.com"), "/"), secret: secret}
}

func (c *Client) request(ctx context.Context, route, key string, fields map[string]string) (*http.Request, error) {
	form := url.Values{}
	for name, value := range fields {
		form.Set(name, value)
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, c.base+route, strings.NewReader(form.Encode()))
	if err != nil {
		return nil, err
	}
	req.SetBasicAuth(c.secret, "")
	req.Header.Set("Idempotency-Key", key)
	return req, nil
}

func (c *Client) post(ctx context.Context, route, key string, fields map[string]string) error {
	req, err := c.request(ctx, route, key, fields)
	if err != nil {
		return err
	}
	return send(req)
}

func (c *Client) ProcessTask(ctx context.Context, t *asynq.Task) error {
	id := string(t.Payload())
	if err := c.post(ctx, "/v1/customers", "customer/"+id, map[string]string{"name": id}); err != nil {
		return err
	}
	return c.post(ctx, "/v1/transfers", uuid.NewString(), map[string]string{"destination": id}) // want error consumerclaim; error stablekey
}

func send(req *http.Request) error {
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
