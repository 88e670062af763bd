// There are two gocron schedulers. The one with the distributed locker runs a report, and the one without it
// bills.
// expect: warning tickerlock
package otherscheduler

import (
	"context"
	"errors"
	"log"
	"time"

	"github.com/go-co-op/gocron/v2"
	"github.com/jmoiron/sqlx"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Start(ctx context.Context, locker gocron.Locker, db *sqlx.DB) error {
	locked, err := gocron.NewScheduler(gocron.WithDistributedLocker(locker))
	if err != nil {
		return err
	}
	plain, err := gocron.NewScheduler()
	if err != nil {
		return err
	}
	_, reportErr := locked.NewJob(gocron.DurationJob(time.Hour), gocron.NewTask(func() { log.Print("report") }))
	_, billErr := plain.NewJob(gocron.DurationJob(time.Hour), gocron.NewTask(bill, ctx, db))
	locked.Start()
	plain.Start()
	return errors.Join(reportErr, billErr)
}

func bill(ctx context.Context, db *sqlx.DB) {
	for _, o := range due(ctx, db) {
		if err := pay(o); err != nil { // want warning tickerlock
			log.Print(err)
		}
	}
}

func due(ctx context.Context, db *sqlx.DB) []Order {
	var orders []Order
	if err := db.SelectContext(ctx, &orders, `SELECT id, customer, cents FROM orders WHERE NOT paid`); err != nil {
		log.Print(err)
	}
	return orders
}

func pay(o Order) error {
	params := &stripe.PaymentIntentParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(true),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := paymentintent.New(params) // want payment(schedule: stable key)
	return err
}
