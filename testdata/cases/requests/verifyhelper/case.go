// A middleware asks a helper whether Stripe has signed the request, which makes the keyless route a webhook.
// expect: error missingkey, error consumerclaim
package verifyhelper

import (
	"io"
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"github.com/stripe/stripe-go/v76/webhook"
)

func Routes(routes *http.ServeMux, secret string) {
	routes.HandleFunc("POST /stripe", func(w http.ResponseWriter, r *http.Request) {
		if signed(r, secret) {
			checkout(w, r) // want error consumerclaim
		}
	})
}

func signed(r *http.Request, secret string) bool {
	body, err := io.ReadAll(r.Body)
	return err == nil && webhook.ValidatePayload(body, r.Header.Get("Stripe-Signature"), secret) == nil
}

func checkout(w http.ResponseWriter, r *http.Request) {
	if err := pay(r.FormValue("customer")); err != nil {
		w.WriteHeader(http.StatusBadGateway)
	}
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
