// Two workers wait for kicks. The ticker kicks the one that reports, and only an operator's request kicks the
// one that bills with no key.
// expect: any missingkey
package kickedbyhand

import (
	"context"
	"log"
	"net/http"
	"time"

	"github.com/jmoiron/sqlx"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Start(ctx context.Context, db *sqlx.DB) http.HandlerFunc {
	reports, runs := make(chan struct{}), make(chan struct{})
	go func() {
		for range reports {
			log.Print(db.Stats())
		}
	}()
	go func() {
		for range runs {
			bill(ctx, db)
		}
	}()
	go func() {
		for range time.Tick(time.Minute) {
			reports <- struct{}{}
		}
	}()
	return func(w http.ResponseWriter, _ *http.Request) {
		runs <- struct{}{}
		w.WriteHeader(http.StatusAccepted)
	}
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
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
