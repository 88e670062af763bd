// The claim is written through the transaction that the context carries, and that transaction is still open at
// the charge.
// expect: error missingkey, error txclaim
package contextclaim

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type txKey struct{}

func inTx(ctx context.Context, pool *pgxpool.Pool, f func(context.Context) error) error {
	return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		return f(context.WithValue(ctx, txKey{}, tx))
	})
}

func admit(ctx context.Context, id string) (bool, error) {
	tag, err := ctx.Value(txKey{}).(pgx.Tx).Exec(ctx, `INSERT INTO inbox (id) VALUES ($1) ON CONFLICT DO NOTHING`, id)
	return tag.RowsAffected() == 1, err
}

func Collect(ctx context.Context, pool *pgxpool.Pool, o Order) error {
	return inTx(ctx, pool, func(ctx context.Context) error { // want error txclaim
		if won, err := admit(ctx, o.ID); err != nil || !won {
			return err
		}
		return pay(o)
	})
}

func pay(o Order) error {
	_, err := paymentintent.New(&stripe.PaymentIntentParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(true),
	})
	return err
}
