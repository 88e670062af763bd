// One query type runs on either the pool or a transaction. The claim goes through the instance on the pool, so
// it is committed at once.
// expect: quiet
package queriesonpool

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type execer interface {
	Exec(ctx context.Context, query string, args ...any) (pgconn.CommandTag, error)
}

type queries struct{ db execer }

func (q queries) admit(ctx context.Context, id string) bool {
	tag, err := q.db.Exec(ctx, `INSERT INTO inbox (id) VALUES ($1) ON CONFLICT DO NOTHING`, id)
	return err == nil && tag.RowsAffected() == 1
}

func (q queries) markPaid(ctx context.Context, id string) error {
	_, err := q.db.Exec(ctx, `UPDATE orders SET paid = true WHERE id = $1`, id)
	return err
}

func Collect(ctx context.Context, pool *pgxpool.Pool, o Order) error {
	return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		if !(queries{pool}).admit(ctx, o.ID) {
			return nil
		}
		if err := pay(o); err != nil {
			return err
		}
		return queries{tx}.markPaid(ctx, o.ID)
	})
}

func pay(o Order) error {
	params := &stripe.InvoiceItemParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := invoiceitem.New(params) // want payment(transaction: stable key, assumed claim)
	return err
}
