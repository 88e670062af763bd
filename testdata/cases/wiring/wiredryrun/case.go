// An injector that wire has generated gives the biller a dry run, and keeps the keyless adapter for a start-up
// task.
// expect: warning missingkey
package main

import (
	"log"
	"os"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type app struct {
	biller *biller
	setUp  Gateway
}

func main() {
	a := initApp()
	log.Print(a.setUp.Charge(os.Args[1]))
	a.biller.run()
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
