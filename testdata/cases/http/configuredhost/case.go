// The host is a setting whose name says that it is Stripe's.
// expect: error missingkey
package configuredhost

import (
	"net/http"
	"strings"
)

type Config struct{ StripeURL string }

type Shop struct{ Config Config }

func (s *Shop) Pay(_ http.ResponseWriter, r *http.Request) {
	req, _ := http.NewRequest("POST", s.Config.StripeURL+"/v1/payouts", strings.NewReader("amount="+r.FormValue("cents")))
	_ = send(req)
}

func send(req *http.Request) error {
	resp, err := http.DefaultClient.Do(req) // want error missingkey
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
