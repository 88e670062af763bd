// The function receives an open transaction and commits it before it charges with no key.
// expect: warning missingkey
package receivedthencommitted

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Finish(ctx context.Context, tx pgx.Tx, o Order) error {
	if err := tx.Commit(ctx); err != nil {
		return err
	}
	return pay(o)
}

func pay(o Order) error {
	_, err := paymentintent.New(&stripe.PaymentIntentParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(true),
	})
	return err
}
