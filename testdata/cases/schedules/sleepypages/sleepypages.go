// An endless-looking loop sleeps between pages of keyless charges, and ends when a page is empty.
// expect: warning missingkey
package sleepypages

import (
	"context"
	"log"
	"time"

	"github.com/jmoiron/sqlx"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(ctx context.Context, db *sqlx.DB) error {
	for after := ""; ; time.Sleep(time.Second) {
		var page []Order
		if err := db.SelectContext(ctx, &page, `SELECT id, customer, cents FROM orders WHERE id > $1 ORDER BY id LIMIT 100`, after); err != nil {
			return err
		}
		if len(page) == 0 {
			return nil
		}
		for _, o := range page {
			if err := pay(o); err != nil {
				log.Print(err)
			}
			after = o.ID
		}
	}
}

func pay(o Order) error {
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
