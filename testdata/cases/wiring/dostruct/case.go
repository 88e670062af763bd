// InvokeStruct fills a field with the dry run, by its name. Only a start-up task asks for the keyless adapter.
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

type needs struct {
	Gateway Gateway `do:"dry"`
}

func main() {
	injector := do.New()
	do.ProvideNamedValue[Gateway](injector, "live", newCards())
	do.ProvideNamedValue[Gateway](injector, "dry", newDryRun())
	log.Print(do.MustInvokeNamed[Gateway](injector, "live").Charge(os.Args[1]))
	newBiller(do.MustInvokeStruct[needs](injector).Gateway).run()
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
