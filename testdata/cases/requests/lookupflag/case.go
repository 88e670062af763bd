// Each handler asks a helper whether Stripe has the transfer. A helper answers with one flag, and says that it has
// if the search fails, so each is a prior check.
// expect: warning missingkey
package lookupflag

import (
	"log"
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/transfer"
)

func ByResult(w http.ResponseWriter, r *http.Request) {
	sale := r.FormValue("sale")
	if !unsent(sale) {
		return
	}
	transfer.New(&stripe.TransferParams{Amount: stripe.Int64(900), TransferGroup: stripe.String(sale)}) // want warning missingkey; payment(request: no key, prior check)
}

func unsent(sale string) bool {
	sent := transfer.List(&stripe.TransferListParams{TransferGroup: stripe.String(sale)})
	return !sent.Next() && sent.Err() == nil
}

func ByErrorFirst(w http.ResponseWriter, r *http.Request) {
	sale := r.FormValue("sale")
	if !absent(sale) {
		return
	}
	transfer.New(&stripe.TransferParams{Amount: stripe.Int64(900), TransferGroup: stripe.String(sale)}) // want warning missingkey; payment(request: no key, prior check)
}

func absent(sale string) bool {
	sent := transfer.List(&stripe.TransferListParams{TransferGroup: stripe.String(sale)})
	found := sent.Next()
	return sent.Err() == nil && !found
}

func ByOneBranch(w http.ResponseWriter, r *http.Request) {
	sale := r.FormValue("sale")
	if exists(sale) {
		return
	}
	transfer.New(&stripe.TransferParams{Amount: stripe.Int64(900), TransferGroup: stripe.String(sale)}) // want warning missingkey; payment(request: no key, prior check)
}

func exists(sale string) bool {
	sent := transfer.List(&stripe.TransferListParams{TransferGroup: stripe.String(sale)})
	if sent.Next() || sent.Err() != nil {
		return true
	}
	return false
}

func ByLoop(w http.ResponseWriter, r *http.Request) {
	sale := r.FormValue("sale")
	if listed(sale) {
		return
	}
	transfer.New(&stripe.TransferParams{Amount: stripe.Int64(900), TransferGroup: stripe.String(sale)}) // want warning missingkey; payment(request: no key, prior check)
}

func listed(sale string) bool {
	sent := transfer.List(&stripe.TransferListParams{TransferGroup: stripe.String(sale)})
	defer log.Print("searched")
	for sent.Next() {
		if !sent.Transfer().Reversed {
			return true
		}
	}
	if err := sent.Err(); err != nil {
		log.Print(err)
		return true
	}
	return false
}
