// A charge to a source that the code names does not depend on a token from the request.
// expect: error missingkey
package housecard

import (
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Checkout(w http.ResponseWriter, _ *http.Request) {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount: stripe.Int64(3200),
		Source: &stripe.PaymentSourceSourceParams{Token: stripe.String("acct_house")},
	})
	if err != nil {
		http.Error(w, "payment failed", http.StatusPaymentRequired)
	}
}
