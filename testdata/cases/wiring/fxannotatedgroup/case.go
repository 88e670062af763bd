// A helper annotates constructors as members of an fx group, which a ticker runs. One of them charges with no
// key.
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

func asGateway(constructor any) any {
	return fx.Annotate(constructor, fx.As(new(Gateway)), fx.ResultTags(`group:"gateways"`))
}

func main() {
	fx.New(
		fx.Provide(asGateway(newDryRun), asGateway(newCards)),
		fx.Invoke(fx.Annotate(func(all []Gateway) {
			for _, g := range all {
				go newBiller(g).run()
			}
		}, fx.ParamTags(`group:"gateways"`))),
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
