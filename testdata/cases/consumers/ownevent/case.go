// A webhook is verified with ValidatePayload, and decoded into a struct of the service's own.
// expect: error missingkey, error consumerclaim
package ownevent

import (
	"encoding/json"
	"io"
	"net/http"
	"os"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"github.com/stripe/stripe-go/v76/webhook"
)

func Receive(_ http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	if webhook.ValidatePayload(body, r.Header.Get("Stripe-Signature"), os.Getenv("SECRET")) != nil {
		return
	}

	var event struct{ Customer string }
	if json.Unmarshal(body, &event) == nil {
		_ = billKeyless(event.Customer) // want error consumerclaim
	}
}

func billKeyless(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: stripe.String(customer)}) // want error missingkey
	return err
}
