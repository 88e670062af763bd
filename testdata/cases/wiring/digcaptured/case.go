// dig hands main the keyless adapter, inside a retry, through a variable that a function literal sets.
// expect: error missingkey, error retryclaim
package main

import (
	"log"
	"os"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"go.uber.org/dig"
)

func build() *dig.Container {
	c := dig.New()
	provide := func(constructor any, options ...dig.ProvideOption) {
		if err := c.Provide(constructor, options...); err != nil {
			log.Fatal(err)
		}
	}
	provide(newCards)
	provide(func(c *cards) Gateway { return withRetries(c) })
	return c
}

func main() {
	var gateway Gateway
	if err := build().Invoke(func(g Gateway) { gateway = g }); err != nil {
		log.Fatal(err)
	}
	log.Print(gateway.Charge(os.Args[1]))
}

type retrying struct{ next Gateway }

func withRetries(next Gateway) Gateway { return retrying{next} }

func (r retrying) Charge(customer string) (err error) {
	for range 3 {
		if err = r.next.Charge(customer); err == nil { // want error retryclaim
			break
		}
	}
	return err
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
