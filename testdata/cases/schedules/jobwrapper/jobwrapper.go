// The cron job goes through a chain of wrappers, the library's and a home-made one, before it is scheduled.
// expect: error missingkey, error tickerlock
package jobwrapper

import (
	"context"
	"log"
	"time"

	"github.com/jmoiron/sqlx"
	"github.com/robfig/cron/v3"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func timed(next cron.Job) cron.Job {
	return cron.FuncJob(func() {
		start := time.Now()
		next.Run()
		log.Print("took ", time.Since(start))
	})
}

func Start(ctx context.Context, c *cron.Cron, db *sqlx.DB) error {
	job := cron.FuncJob(func() { bill(ctx, db) }) // want error tickerlock
	_, err := c.AddJob("@hourly", cron.NewChain(cron.Recover(cron.DefaultLogger), timed).Then(job))
	return err
}

func bill(ctx context.Context, db *sqlx.DB) {
	var orders []Order
	if err := db.SelectContext(ctx, &orders, `SELECT id, customer, cents FROM orders WHERE NOT paid`); err != nil {
		log.Print(err)
		return
	}
	for _, o := range orders {
		if err := pay(o); err != nil {
			log.Print(err)
		}
	}
}

func pay(o Order) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
