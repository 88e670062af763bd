// Routes are registered by ranging over a map of handlers, one of which charges with no key.
// expect: error missingkey
package maproutes

import (
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Routes(routes *http.ServeMux) {
	for pattern, handle := range map[string]http.HandlerFunc{"POST /profile": profile, "POST /checkout": checkout} {
		routes.Handle(pattern, handle)
	}
}

func profile(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) }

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
