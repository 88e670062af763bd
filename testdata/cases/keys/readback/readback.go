// A random candidate is offered to the database, which keeps the first one it saw. The key is what the
// database returns.
// expect: quiet
package readback

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(ctx context.Context, pool *pgxpool.Pool, o Order) error {
	var key string
	err := pool.QueryRow(ctx,
		`UPDATE orders SET stripe_key = coalesce(stripe_key, $1) WHERE id = $2 RETURNING stripe_key`,
		uuid.NewString(), o.ID).Scan(&key)
	if err != nil {
		return err
	}
	return pay(o, key)
}

func pay(o Order, key string) error {
	params := &stripe.InvoiceItemParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey(key)
	_, err := invoiceitem.New(params) // want payment(no scope: stable key)
	return err
}
