// One query type runs on either the pool or a transaction. The claim goes through the instance on the open
// transaction.
// expect: warning txclaim
package queriesontx

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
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
	err := pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		if !(queries{tx}).admit(ctx, o.ID) {
			return nil
		}
		return pay(o) // want warning txclaim
	})
	if err != nil {
		return err
	}
	return queries{pool}.markPaid(ctx, o.ID)
}

func pay(o Order) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := charge.New(params) // want payment(transaction: stable key)
	return err
}
