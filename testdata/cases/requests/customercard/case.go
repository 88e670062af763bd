// A payment method from the form belongs to a Customer, so Stripe takes it as often as it is sent.
// expect: error missingkey
package customercard

import (
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

func Checkout(w http.ResponseWriter, r *http.Request) {
	_, err := paymentintent.New(&stripe.PaymentIntentParams{ // want error missingkey
		Amount:        stripe.Int64(3200),
		Customer:      stripe.String(r.FormValue("customer")),
		PaymentMethod: stripe.String(r.FormValue("payment_method")),
		Confirm:       stripe.Bool(true),
	})
	if err != nil {
		http.Error(w, "payment failed", http.StatusPaymentRequired)
	}
}
