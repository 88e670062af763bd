package billing

import (
	"net/http"

	"github.com/jackc/pgx/v5/pgxpool"
)

// Requested returns the bill that a request's path names.
func Requested(r *http.Request, pool *pgxpool.Pool) (Bill, error) {
	b := Bill{Customer: r.PathValue("customer"), Reference: r.PathValue("reference")}
	err := pool.QueryRow(r.Context(), `SELECT card, cents FROM bills WHERE customer = $1 AND reference = $2`,
		b.Customer, b.Reference).Scan(&b.Card, &b.Cents)
	return b, err
}
