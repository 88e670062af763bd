// The first middleware claims, and only the second opens a transaction, so the claim of the keyless route is
// committed.
// expect: warning missingkey
package claimabovetx

import (
	"context"
	"database/sql"
	"log"
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Routes(r chi.Router, db *sql.DB) {
	claims(r, db)
	r.With(inTransaction(db)).Post("/checkout", checkout)
}

func claims(r chi.Router, db *sql.DB) { r.Use(claimed(db)) }

func inTransaction(db *sql.DB) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			tx, err := db.BeginTx(r.Context(), nil)
			if err != nil {
				return
			}
			defer tx.Rollback()
			next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), txKey{}, tx)))
			log.Print(tx.Commit())
		})
	}
}

func claimed(db *sql.DB) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if claim(r.Context(), db, r.Header.Get("Idempotency-Key")) {
				next.ServeHTTP(w, r)
			}
		})
	}
}

type txKey struct{}

// claim writes through the context's transaction, if there is one.
func claim(ctx context.Context, db *sql.DB, key string) bool {
	var conn interface {
		ExecContext(context.Context, string, ...any) (sql.Result, error)
	} = db
	if tx, ok := ctx.Value(txKey{}).(*sql.Tx); ok {
		conn = tx
	}
	result, err := conn.ExecContext(ctx, "INSERT INTO requests (key) VALUES ($1) ON CONFLICT DO NOTHING", key)
	if err != nil {
		return false
	}
	rows, err := result.RowsAffected()
	return err == nil && rows == 1
}

func checkout(w http.ResponseWriter, r *http.Request) {
	if err := pay(r.FormValue("customer")); err != nil {
		w.WriteHeader(http.StatusBadGateway)
	}
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(request, transaction: no key, assumed claim)
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
