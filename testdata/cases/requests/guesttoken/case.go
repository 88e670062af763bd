// A guest's card token comes with the request, and Stripe takes a token only once.
// expect: warning missingkey
package guesttoken

import (
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Checkout(w http.ResponseWriter, r *http.Request) {
	params := &stripe.ChargeParams{Amount: stripe.Int64(3200)}
	_ = params.SetSource(r.FormValue("token"))
	_, err := charge.New(params) // want warning missingkey; payment(request: no key)
	if err != nil {
		http.Error(w, "payment failed", http.StatusPaymentRequired)
	}
}
