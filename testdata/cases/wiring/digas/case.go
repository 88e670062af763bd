// dig binds the keyless adapter to the biller's interface with As.
// expect: error missingkey, error tickerlock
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
		c.Provide(newCards, dig.As(new(Gateway))),
		c.Provide(newBiller),
		c.Invoke(func(b *biller) { b.run() }),
	))
}

type biller struct{ gateway Gateway }

func newBiller(g Gateway) *biller { return &biller{gateway: g} }

func (b *biller) run() {
	for range time.Tick(time.Hour) {
		log.Print(b.gateway.Charge(os.Getenv("CUSTOMER"))) // want error tickerlock
	}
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
