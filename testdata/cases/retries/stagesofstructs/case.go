// A loop ranges over structs that say how long to wait, and stops at the first keyless charge that succeeds. The
// payment is the same on each pass.
// expect: error missingkey, error retryclaim
package stagesofstructs

import (
	"log"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type stage struct {
	name string
	wait time.Duration
}

func Collect(customer string) (err error) {
	for _, s := range []stage{{"first", 0}, {"second", time.Second}, {"last", time.Minute}} {
		time.Sleep(s.wait)
		if err = pay(customer); err == nil { // want error retryclaim
			return nil
		}
		log.Printf("%s try: %v", s.name, err)
	}
	return err
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
