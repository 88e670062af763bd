// A compare-and-swap behind a method named TryLock excludes only the goroutines of this process.
// expect: error missingkey, error tickerlock
package atomicflag

import (
	"context"
	"log"
	"sync/atomic"
	"time"

	"github.com/jmoiron/sqlx"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type gate struct{ busy atomic.Bool }

func (g *gate) TryLock() bool { return g.busy.CompareAndSwap(false, true) }

func (g *gate) Unlock() { g.busy.Store(false) }

func Run(ctx context.Context, db *sqlx.DB) {
	var g gate
	for range time.Tick(time.Hour) {
		if !g.TryLock() {
			continue
		}
		go func() { // want error tickerlock
			defer g.Unlock()
			for _, o := range due(ctx, db) {
				if err := pay(o); err != nil {
					log.Print(err)
				}
			}
		}()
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
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
