// Each pass of the loop charges with no key between two short transactions, so none is open at the call.
// expect: warning missingkey
package between

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func mark(ctx context.Context, pool *pgxpool.Pool, id, state string) error {
	return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, `UPDATE orders SET state = $2 WHERE id = $1`, id, state)
		return err
	})
}

func Collect(ctx context.Context, pool *pgxpool.Pool, orders []Order) error {
	for _, o := range orders {
		if err := mark(ctx, pool, o.ID, "charging"); err != nil {
			return err
		}
		if err := pay(o); err != nil {
			return err
		}
		if err := mark(ctx, pool, o.ID, "paid"); err != nil {
			return err
		}
	}
	return nil
}

func pay(o Order) error {
	_, err := invoiceitem.New(&stripe.InvoiceItemParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
