// A package of lazy samber/do services has the keyless adapter, which InvokeAs finds for a provider that adds a
// retry.
// expect: error missingkey, error retryclaim
package main

import (
	"log"
	"os"

	"github.com/samber/do/v2"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type till struct{ gateway Gateway }

var services = do.Package(
	do.Lazy(func(do.Injector) (*cards, error) { return newCards(), nil }),
	do.Lazy(func(i do.Injector) (*till, error) { return &till{withRetries(do.MustInvokeAs[Gateway](i))}, nil }),
)

func main() { log.Print(do.MustInvoke[*till](do.New(services)).gateway.Charge(os.Args[1])) }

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
