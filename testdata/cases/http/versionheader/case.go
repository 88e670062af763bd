// Only a request to Stripe has the header Stripe-Version.
// expect: error missingkey
package versionheader

import (
	"net/http"
	"os"
	"strings"
)

func Pay(_ http.ResponseWriter, r *http.Request) {
	req, _ := http.NewRequest("POST", os.Getenv("PAYMENTS")+"/v1/payouts", strings.NewReader("amount="+r.FormValue("cents")))
	req.Header.Set("Stripe-Version", "2024-06-20")
	_ = send(req)
}

func send(req *http.Request) error {
	resp, err := http.DefaultClient.Do(req) // want error missingkey
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
