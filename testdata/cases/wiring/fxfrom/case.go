// fx.From gives the biller the keyless adapter, though a dry run is what is bound to its interface.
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
		fx.Provide(newCards, fx.Annotate(newDryRun, fx.As(new(Gateway)), fx.As(fx.Self()))),
		fx.Provide(fx.Annotate(newBiller, fx.From(new(*cards)))),
		fx.Invoke((*biller).run),
	).Run()
}

type biller struct{ gateway Gateway }

func newBiller(g Gateway) *biller { return &biller{gateway: g} }

func (b *biller) run() {
	for range time.Tick(time.Hour) {
		log.Print(b.gateway.Charge(os.Getenv("CUSTOMER"))) // want error tickerlock
	}
}

type dryRun struct{}

func newDryRun() *dryRun { return &dryRun{} }

func (*dryRun) Charge(customer string) error {
	log.Print("would charge ", customer)
	return nil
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
