// The loop gives up on a transport error, and comes round after a 5xx, whose outcome is unknown.
// expect: error missingkey, error retryclaim
package retriesonstatus

import (
	"errors"
	"net/http"
	"net/url"
)

func Collect(customer string) error {
	for range 3 {
		resp, err := http.PostForm("https://api.stripe.com/v1/charges", url.Values{"customer": {customer}}) // want error missingkey; error retryclaim
		if err != nil {
			return err
		}
		resp.Body.Close()
		if resp.StatusCode < 500 {
			return nil
		}
	}
	return errors.New("gave up")
}
