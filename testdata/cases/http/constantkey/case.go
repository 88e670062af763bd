// Every request has the same key.
// expect: warning keyreuse
package constantkey

import (
	"net/http"
	"strings"
)

func Pay(_ http.ResponseWriter, r *http.Request) {
	req, _ := http.NewRequest("POST", "https://api.stripe.com/v1/charges", strings.NewReader("customer="+r.FormValue("id")))
	req.Header.Set("Idempotency-Key", "charge") // want warning keyreuse
	_ = send(req)
}

func send(req *http.Request) error {
	resp, err := http.DefaultClient.Do(req) // want payment(request: stable key)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
