// Two samber/do injectors bind one interface. The biller's has a dry run, and the other only a start-up task.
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
	setup, service := do.New(), do.New()
	do.Provide(setup, func(do.Injector) (Gateway, error) { return newCards(), nil })
	do.Provide(service, func(do.Injector) (Gateway, error) { return newDryRun(), nil })
	do.Provide(service, func(i do.Injector) (*biller, error) { return newBiller(do.MustInvoke[Gateway](i)), nil })
	log.Print(do.MustInvoke[Gateway](setup).Charge(os.Args[1]))
	do.MustInvoke[*biller](service).run()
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
