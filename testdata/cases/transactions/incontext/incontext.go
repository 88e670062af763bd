// A manager in another package keeps the transaction in the context, so the callback has no parameter that
// shows it.
// expect: warning txclaim
package incontext

import (
	"context"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"

	"cases.test/transactions/incontext/txn"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(ctx context.Context, m *txn.Manager, o Order) error {
	return m.Do(ctx, func(ctx context.Context) error { // want warning txclaim
		if err := pay(o); err != nil {
			return err
		}
		_, err := m.From(ctx).ExecContext(ctx, `UPDATE orders SET paid = true WHERE id = $1`, o.ID)
		return err
	})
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
