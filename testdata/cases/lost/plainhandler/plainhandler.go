// A keyless payment in a plain HTTP handler is made again when the client resubmits.
// expect: error missingkey
package plainhandler

import (
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Routes(mux *http.ServeMux) {
	mux.HandleFunc("POST /pay", func(w http.ResponseWriter, r *http.Request) {
		if err := pay(Order{Customer: r.FormValue("customer"), Cents: 900}); err != nil {
			http.Error(w, err.Error(), http.StatusPaymentRequired)
		}
	})
}

func pay(o Order) error {
	_, err := invoiceitem.New(&stripe.InvoiceItemParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
