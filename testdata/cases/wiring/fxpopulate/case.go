// fx.Populate hands main the keyless adapter inside the retry that decorates it.
// expect: error missingkey, error retryclaim
package main

import (
	"log"
	"os"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"go.uber.org/fx"
)

func main() {
	var gateway Gateway
	fx.New(fx.Provide(func() Gateway { return newCards() }), fx.Decorate(withRetries), fx.Populate(&gateway))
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
