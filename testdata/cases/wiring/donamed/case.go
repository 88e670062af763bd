// samber/do has two gateways under two names. The biller gets the dry run, and a start-up task the one that
// charges with no key.
// expect: warning missingkey
package main

import (
	"log"
	"os"
	"time"

	"github.com/samber/do/v2"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func main() {
	injector := do.New()
	do.ProvideNamed(injector, "live", func(do.Injector) (Gateway, error) { return newCards(), nil })
	do.ProvideNamed(injector, "dry", func(do.Injector) (Gateway, error) { return newDryRun(), nil })
	log.Print(do.MustInvokeNamed[Gateway](injector, "live").Charge(os.Args[1]))
	newBiller(do.MustInvokeNamed[Gateway](injector, "dry")).run()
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
