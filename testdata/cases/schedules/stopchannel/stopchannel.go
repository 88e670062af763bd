// The constructor keeps a ticker in a field, and a method loops on it until a stop channel closes.
// expect: error missingkey, error tickerlock
package stopchannel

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

type Biller struct {
	db     *sqlx.DB
	ticker *time.Ticker
	stop   chan struct{}
}

func NewBiller(db *sqlx.DB) *Biller {
	return &Biller{db: db, ticker: time.NewTicker(time.Hour), stop: make(chan struct{})}
}

func (b *Biller) Stop() { close(b.stop) }

func (b *Biller) Loop(ctx context.Context) {
	for {
		for _, o := range due(ctx, b.db) {
			if err := pay(o); err != nil { // want error tickerlock
				log.Print(err)
			}
		}
		select {
		case <-b.ticker.C:
		case <-b.stop:
			return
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
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
