// Package broken keys a renewal by the version of its row. The write that notes
// a failure makes a new version, and so a new key.
package broken

import (
	"fmt"
	"log/slog"
	"net/http"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stripe/stripe-go/v76/client"

	"proof.test/billing"
)

// Routes returns the service's handler.
func Routes(pool *pgxpool.Pool, api *client.API) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /renewals/{customer}/{reference}/pay", func(w http.ResponseWriter, r *http.Request) {
		ctx := r.Context()
		b := billing.Bill{Customer: r.PathValue("customer"), Reference: r.PathValue("reference")}
		var version time.Time
		err := pool.QueryRow(ctx, `SELECT card, cents, updated_at FROM renewals WHERE customer = $1 AND reference = $2`,
			b.Customer, b.Reference).Scan(&b.Card, &b.Cents, &version)
		if err != nil {
			http.Error(w, "cannot read the renewal", http.StatusInternalServerError)
			return
		}
		params := b.Params(ctx)
		params.SetIdempotencyKey(fmt.Sprint(b.Key(), "/", version.UnixMicro()))
		if _, failure := api.PaymentIntents.New(params); failure != nil {
			_, err := pool.Exec(ctx,
				`UPDATE renewals SET last_error = $3, updated_at = now() WHERE customer = $1 AND reference = $2`,
				b.Customer, b.Reference, failure.Error())
			if err != nil {
				slog.ErrorContext(ctx, "noting a failure", "error", err)
			}
			http.Error(w, "the payment failed", http.StatusBadGateway)
		}
	})
	return mux
}
