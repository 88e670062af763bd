package orders

import (
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Module struct{}

func New() *Module { return &Module{} }

func (m *Module) Register(r chi.Router) {
	r.Route("/orders", func(r chi.Router) { r.MethodFunc(http.MethodPost, "/checkout", checkout) })
}

func checkout(w http.ResponseWriter, r *http.Request) {
	if err := pay(r.FormValue("customer")); err != nil {
		w.WriteHeader(http.StatusBadGateway)
	}
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey (vet only); warning missingkey (command only); payment(request: no key, claim)
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
