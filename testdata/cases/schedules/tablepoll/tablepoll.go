// The loop polls a table and sleeps only when it is empty. It goes round after a failure, but after a success
// too, so it is a schedule and not a retry.
// expect: warning tickerlock
package tablepoll

import (
	"context"
	"log"
	"time"

	"github.com/jmoiron/sqlx"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Run(ctx context.Context, db *sqlx.DB) {
	for ctx.Err() == nil {
		var o Order
		if err := db.GetContext(ctx, &o, `SELECT id, customer, cents FROM orders WHERE NOT paid LIMIT 1`); err != nil {
			time.Sleep(5 * time.Second)
			continue
		}
		if err := pay(o); err != nil { // want warning tickerlock
			log.Print(err)
			continue
		}
		db.MustExecContext(ctx, `UPDATE orders SET paid = true WHERE id = $1`, o.ID)
	}
}

func pay(o Order) error {
	params := &stripe.InvoiceItemParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := invoiceitem.New(params) // want payment(schedule: stable key)
	return err
}
