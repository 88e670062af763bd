// dig's Decorate puts a retry between a command and the keyless adapter.
// expect: error missingkey, error retryclaim
package main

import (
	"errors"
	"log"
	"os"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"go.uber.org/dig"
)

func main() {
	c := dig.New()
	log.Print(errors.Join(
		c.Provide(newCards, dig.As(new(Gateway))),
		c.Decorate(withRetries),
		c.Invoke(func(g Gateway) error { return g.Charge(os.Args[1]) }),
	))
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
