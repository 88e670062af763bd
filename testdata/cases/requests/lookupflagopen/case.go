// The helper says that Stripe has no such transfer if the search fails, so it is no prior check.
// expect: error missingkey
package lookupflagopen

import (
	"log"
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/transfer"
)

func Pay(w http.ResponseWriter, r *http.Request) {
	sale := r.FormValue("sale")
	if exists(sale) {
		return
	}
	transfer.New(&stripe.TransferParams{Amount: stripe.Int64(900), TransferGroup: stripe.String(sale)}) // want error missingkey
}

func exists(sale string) bool {
	sent := transfer.List(&stripe.TransferListParams{TransferGroup: stripe.String(sale)})
	if sent.Next() {
		return true
	}
	if err := sent.Err(); err != nil {
		log.Print(err)
	}
	return false
}
