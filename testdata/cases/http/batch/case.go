// Each pass charges another customer, so the loop is no retry.
// expect: warning missingkey
package batch

import (
	"net/http"
	"net/url"
)

func Collect(customers []string) error {
	for _, customer := range customers {
		resp, err := http.PostForm("https://api.stripe.com/v1/charges", url.Values{"customer": {customer}}) // want warning missingkey; payment(no scope: no key)
		if err != nil || resp.StatusCode != http.StatusOK {
			continue
		}
		resp.Body.Close()
	}
	return nil
}
