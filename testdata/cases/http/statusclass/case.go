// Each attempt makes its own key, and any status outside the 200s brings another attempt.
// expect: error stablekey, error retryclaim
package statusclass

import (
	"errors"
	"net/http"
	"strings"

	"github.com/google/uuid"
)

func Collect(customer string) error {
	for range 3 {
		req, _ := http.NewRequest("POST", "https://api.stripe.com/v1/charges", strings.NewReader("customer="+customer))
		req.Header.Add("Idempotency-Key", uuid.NewString()) // want error stablekey
		resp, err := http.DefaultClient.Do(req)             // want error retryclaim
		if err == nil && resp.StatusCode/100 == 2 {
			return resp.Body.Close()
		}
	}
	return errors.New("gave up")
}
