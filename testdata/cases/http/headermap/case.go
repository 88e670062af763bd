// The key comes in a map of headers that a helper copies into the request.
// expect: warning consumerclaim
package headermap

import (
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/http/httputil"
	"strings"

	"github.com/hibiken/asynq"
)

func post(address string, headers map[string]string, body io.Reader) error {
	req, err := http.NewRequest(http.MethodPost, address, body)
	if err != nil {
		return err
	}
	for name, value := range headers {
		req.Header.Set(name, value)
	}
	if dump, err := httputil.DumpRequestOut(req, false); err == nil {
		slog.Debug(string(dump))
	}
	return send(req)
}

func Handle(_ context.Context, t *asynq.Task) error {
	id := string(t.Payload())
	if err := post("https://hooks.example/v1/charges", nil, nil); err != nil {
		return err
	}
	return post("https://api.stripe.com/v1/charges", map[string]string{"Idempotency-Key": id}, strings.NewReader("customer="+id)) // want warning consumerclaim
}

func send(req *http.Request) error {
	resp, err := http.DefaultClient.Do(req) // want payment(consumer: stable key)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
