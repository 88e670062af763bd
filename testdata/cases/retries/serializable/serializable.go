// A home-made transaction helper runs its callback again after a serialization failure, so it is a retry as
// well as a transaction.
// expect: warning retryclaim, warning txclaim
package serializable

import (
	"context"
	"errors"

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

func Collect(ctx context.Context, pool *pgxpool.Pool, o Order) error {
	return serializable(ctx, pool, func(tx pgx.Tx) error { // want warning retryclaim
		if err := pay(o); err != nil { // want warning txclaim
			return err
		}
		_, err := tx.Exec(ctx, `UPDATE orders SET paid = true WHERE id = $1`, o.ID)
		return err
	})
}

func serializable(ctx context.Context, pool *pgxpool.Pool, f func(pgx.Tx) error) error {
	for {
		err := pgx.BeginTxFunc(ctx, pool, pgx.TxOptions{IsoLevel: pgx.Serializable}, f)
		var failure *pgconn.PgError
		if !errors.As(err, &failure) || failure.Code != "40001" {
			return err
		}
	}
}

func pay(o Order) error {
	params := &stripe.InvoiceItemParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := invoiceitem.New(params) // want payment(retry, transaction: stable key)
	return err
}
