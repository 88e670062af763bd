// fx.Populate hands main a biller with a dry run. The keyless adapter is under a name that only a start-up task
// asks for.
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

type live struct {
	fx.In
	Gateway Gateway `name:"live"`
}

func main() {
	var b *biller
	fx.New(
		fx.Provide(fx.Annotated{Name: "live", Target: func() Gateway { return newCards() }}),
		fx.Provide(func() Gateway { return newDryRun() }, newBiller),
		fx.Invoke(func(in live) error { return in.Gateway.Charge(os.Args[1]) }),
		fx.Populate(&b),
	)
	b.run()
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
