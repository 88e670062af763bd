// One server has a webhook that only logs and a checkout that charges with no key. The checkout is a request:
// sharing a receiver and a mux does not make it a consumer.
// expect: error missingkey
package webhooksibling

import (
	"io"
	"log"
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
	"github.com/stripe/stripe-go/v76/webhook"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Server struct{ secret string }

func (s *Server) Routes(mux *http.ServeMux) {
	mux.HandleFunc("/stripe", s.events)
	mux.HandleFunc("/checkout", s.checkout)
}

func (s *Server) events(_ http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	if event, err := webhook.ConstructEvent(body, r.Header.Get("Stripe-Signature"), s.secret); err == nil {
		log.Print(event.Type)
	}
}

func (s *Server) checkout(_ http.ResponseWriter, r *http.Request) {
	if err := pay(Order{Customer: r.FormValue("customer"), Cents: 900}); err != nil {
		log.Print(err)
	}
}

func pay(o Order) error {
	_, err := invoiceitem.New(&stripe.InvoiceItemParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
