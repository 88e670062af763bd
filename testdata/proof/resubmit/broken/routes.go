// Package broken pays a bill in an HTTP handler, with no key.
package broken

import (
	"net/http"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stripe/stripe-go/v76/client"

	"proof.test/billing"
)

// Routes returns the service's handler.
func Routes(pool *pgxpool.Pool, api *client.API) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /bills/{customer}/{reference}/pay", func(w http.ResponseWriter, r *http.Request) {
		b, err := billing.Requested(r, pool)
		if err != nil {
			http.Error(w, "cannot read the bill", http.StatusInternalServerError)
			return
		}
		if _, err := api.PaymentIntents.New(b.Params(r.Context())); err != nil {
			http.Error(w, "the outcome is unknown", http.StatusBadGateway)
			return
		}
		w.WriteHeader(http.StatusAccepted)
	})
	return mux
}
