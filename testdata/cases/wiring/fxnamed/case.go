// fx has two gateways under two names. The biller asks for the dry run, and a start-up task for the one that
// charges with no key.
// expect: warning missingkey
package main

import (
	"log"
	"os"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"go.uber.org/fx"
)

type gateways struct {
	fx.Out
	Live Gateway `name:"live"`
	Dry  Gateway `name:"dry"`
}

func main() {
	fx.New(
		fx.Provide(func() gateways { return gateways{Live: newCards(), Dry: newDryRun()} }),
		fx.Provide(fx.Annotate(newBiller, fx.ParamTags(`name:"dry"`))),
		fx.Invoke(fx.Annotate(func(g Gateway) error { return g.Charge(os.Args[1]) }, fx.ParamTags(`name:"live"`))),
		fx.Invoke(func(b *biller) { go b.run() }),
	).Run()
}

type biller struct{ gateway Gateway }

func newBiller(g Gateway) *biller { return &biller{gateway: g} }

func (b *biller) run() {
	for range time.Tick(time.Hour) {
		log.Print(b.gateway.Charge(os.Getenv("CUSTOMER")))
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
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
