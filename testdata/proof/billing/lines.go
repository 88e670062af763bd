package billing

import (
	"context"
	"encoding/json"

	"github.com/jackc/pgx/v5/pgxpool"
)

// A Line is one part of an order. Its Bill holds the price of that part alone.
type Line struct {
	Bill
	Number, Of int
}

// Gather stores a line that is encoded as JSON. It returns the bill for the
// order so far, and whether every line has arrived.
func Gather(ctx context.Context, pool *pgxpool.Pool, body []byte) (order Bill, complete bool, err error) {
	var line Line
	if err := json.Unmarshal(body, &line); err != nil {
		return Bill{}, false, err
	}
	_, err = pool.Exec(ctx, `INSERT INTO order_lines VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
		line.Reference, line.Number, line.Cents)
	if err != nil {
		return Bill{}, false, err
	}
	order = line.Bill
	err = pool.QueryRow(ctx, `SELECT sum(cents), count(*) = $2 FROM order_lines WHERE order_id = $1`,
		line.Reference, line.Of).Scan(&order.Cents, &complete)
	return order, complete, err
}
