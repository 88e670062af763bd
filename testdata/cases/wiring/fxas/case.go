// fx binds the keyless adapter to the biller's interface with As, and a lifecycle hook starts the biller's
// ticker.
// expect: error missingkey, error tickerlock
package main

import (
	"context"
	"log"
	"os"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"go.uber.org/fx"
)

func main() {
	fx.New(
		fx.Module("stripe", fx.Provide(fx.Annotate(newCards, fx.As(new(Gateway))))),
		fx.Provide(newBiller),
		fx.Invoke(func(lc fx.Lifecycle, b *biller) {
			lc.Append(fx.Hook{OnStart: func(context.Context) error {
				go b.run()
				return nil
			}})
		}),
	).Run()
}

type biller struct{ gateway Gateway }

func newBiller(g Gateway) *biller { return &biller{gateway: g} }

func (b *biller) run() {
	for range time.Tick(time.Hour) {
		log.Print(b.gateway.Charge(os.Getenv("CUSTOMER"))) // want error tickerlock
	}
}

type Gateway interface{ Charge(customer string) error }

type cards struct{}

func newCards() *cards { return &cards{} }

func (*cards) Charge(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
