// Nine callers build a biller. Eight give it a dry run, and the last gives it the keyless adapter.
// expect: error missingkey, error tickerlock
package manybillers

import (
	"log"
	"os"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Austria() { newBiller(newDryRun()).run() }
func Belgium() { newBiller(newDryRun()).run() }
func Croatia() { newBiller(newDryRun()).run() }
func Denmark() { newBiller(newDryRun()).run() }
func Estonia() { newBiller(newDryRun()).run() }
func Finland() { newBiller(newDryRun()).run() }
func Germany() { newBiller(newDryRun()).run() }
func Hungary() { newBiller(newDryRun()).run() }
func Ireland() { newBiller(newCards()).run() }

type biller struct{ gateway Gateway }

func newBiller(g Gateway) *biller { return &biller{gateway: g} }

func (b *biller) run() {
	for range time.Tick(time.Hour) {
		log.Print(b.gateway.Charge(os.Getenv("CUSTOMER"))) // want error tickerlock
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
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
