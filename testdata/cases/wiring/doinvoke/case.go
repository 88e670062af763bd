// samber/do provides the keyless adapter under the biller's interface, and the biller's provider invokes it.
// expect: error missingkey, error tickerlock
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
	do.Provide(injector, func(do.Injector) (Gateway, error) { return newCards(), nil })
	do.Provide(injector, func(i do.Injector) (*biller, error) { return newBiller(do.MustInvoke[Gateway](i)), nil })
	do.MustInvoke[*biller](injector).run()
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
