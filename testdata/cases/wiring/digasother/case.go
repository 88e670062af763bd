// dig binds a dry run to the biller's interface. The keyless adapter fits it too, but only a start-up task asks
// for it.
// expect: warning missingkey
package main

import (
	"errors"
	"log"
	"os"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"go.uber.org/dig"
)

func main() {
	c := dig.New()
	log.Print(errors.Join(
		c.Provide(newCards),
		c.Provide(newDryRun, dig.As(new(Gateway))),
		c.Provide(newBiller),
		c.Invoke(func(c *cards) error { return c.Charge(os.Args[1]) }),
		c.Invoke(func(b *biller) { b.run() }),
	))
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
