// SkipIfStillRunning keeps one process from overlapping itself, and does nothing about other replicas.
// expect: warning tickerlock
package cronchain

import (
	"context"
	"log"
	"time"

	"github.com/jmoiron/sqlx"
	"github.com/robfig/cron/v3"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Start(ctx context.Context, db *sqlx.DB) *cron.Cron {
	job := cron.FuncJob(func() {
		for _, o := range due(ctx, db) {
			if err := pay(o); err != nil { // want warning tickerlock
				log.Print(err)
			}
		}
	})
	c := cron.New(cron.WithChain(cron.SkipIfStillRunning(cron.DiscardLogger)))
	c.Schedule(cron.Every(time.Hour), job)
	c.Start()
	return c
}

func due(ctx context.Context, db *sqlx.DB) []Order {
	var orders []Order
	if err := db.SelectContext(ctx, &orders, `SELECT id, customer, cents FROM orders WHERE NOT paid`); err != nil {
		log.Print(err)
	}
	return orders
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
