// A ticker runs every member of an fx value group, and one of them charges with no key.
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

type members struct {
	fx.In
	Gateways []Gateway `group:"hourly"`
}

func main() {
	hourly := func(constructor any) any {
		return fx.Annotate(constructor, fx.As(new(Gateway)), fx.ResultTags(`group:"hourly"`))
	}
	fx.New(fx.Provide(hourly(newDryRun), hourly(newCards)), fx.Invoke(func(m members) { go run(m.Gateways) })).Run()
}

func run(gateways []Gateway) {
	for range time.Tick(time.Hour) {
		for _, g := range gateways {
			log.Print(g.Charge(os.Getenv("CUSTOMER"))) // want error tickerlock
		}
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
