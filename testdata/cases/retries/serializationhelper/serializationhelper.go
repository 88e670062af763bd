// A helper retries a transaction that it leaves to pgx to run.
// expect: warning retryclaim, warning txclaim
package serializationhelper

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID    string
	Cents int64
}

func serializable(ctx context.Context, db *pgx.Conn, work func(pgx.Tx) error) error {
	for {
		err := pgx.BeginTxFunc(ctx, db, pgx.TxOptions{IsoLevel: pgx.Serializable}, work)
		var refusal *pgconn.PgError
		if !errors.As(err, &refusal) || refusal.Code != "40001" {
			return err
		}
	}
}

func Checkout(ctx context.Context, db *pgx.Conn, o Order) error {
	return serializable(ctx, db, func(pgx.Tx) error { return pay(o) }) // want warning retryclaim; warning txclaim
}

func pay(o Order) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(o.Cents), Currency: stripe.String("usd")}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := charge.New(params) // want payment(retry, transaction: stable key)
	return err
}
