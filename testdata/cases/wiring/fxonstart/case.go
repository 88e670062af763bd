// An annotation starts the biller that fx has given the keyless adapter.
// expect: error missingkey, error tickerlock
package main

import (
	"log"
	"os"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"go.uber.org/fx"
)

func main() {
	fx.New(
		fx.Supply(fx.Annotate(newCards(), fx.As(new(Gateway)))),
		fx.Provide(fx.Annotate(newBiller, fx.OnStart(func(b *biller) { go b.run() }))),
		fx.Invoke(func(*biller) {}),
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
