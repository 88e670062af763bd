// The client's key gets a suffix for each endpoint.
// expect: quiet
package headersuffix

import (
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"github.com/stripe/stripe-go/v76/customer"
)

func SignUp(w http.ResponseWriter, r *http.Request) {
	key := r.Header.Get("Idempotency-Key")

	newCustomer := &stripe.CustomerParams{Email: stripe.String(r.FormValue("email"))}
	newCustomer.SetIdempotencyKey(key + "-customer")
	c, err := customer.New(newCustomer)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}

	fee := &stripe.ChargeParams{Amount: stripe.Int64(500), Currency: stripe.String("usd"), Customer: stripe.String(c.ID)}
	fee.SetIdempotencyKey(key + "-charge")
	if _, err := charge.New(fee); err != nil { // want payment(request: stable key)
		http.Error(w, err.Error(), http.StatusBadGateway)
	}
}
