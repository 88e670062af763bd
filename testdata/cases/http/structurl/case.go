// The request and its address are struct literals.
// expect: error missingkey, error consumerclaim
package structurl

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/hibiken/asynq"
)

func Handle(_ context.Context, t *asynq.Task) error {
	address := &url.URL{Scheme: "https", Host: "api.stripe.com", Path: "/v1/charges"}
	req, _ := http.NewRequest("POST", address.String(), strings.NewReader("customer="+string(t.Payload())))
	return send(req) // want error consumerclaim
}

func send(req *http.Request) error {
	resp, err := http.DefaultClient.Do(req) // want error missingkey
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
