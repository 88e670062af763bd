// Package fixed answers a resubmitted request from storage, and claims the
// bill in case the client comes back under another Idempotency-Key.
package fixed

import (
	"net/http"

	"proof.test/billing"
	"proof.test/idempotent"
	"proof.test/ledger"
)

// Routes returns the service's handler.
func Routes(l *ledger.Ledger) http.Handler {
	pay := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		b, err := billing.Requested(r, l.Pool)
		if err != nil {
			http.Error(w, "cannot read the bill", http.StatusInternalServerError)
			return
		}
		if err := l.Collect(r.Context(), b); err != nil {
			http.Error(w, "the outcome is unknown", http.StatusBadGateway)
			return
		}
		w.WriteHeader(http.StatusAccepted)
	})
	mux := http.NewServeMux()
	mux.Handle("POST /bills/{customer}/{reference}/pay", idempotent.Once(l.Pool, pay))
	return mux
}
