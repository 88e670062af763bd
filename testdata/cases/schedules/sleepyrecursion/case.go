// A function charges with no key, sleeps for a day and calls itself, whatever the outcome.
// expect: error missingkey, error tickerlock
package sleepyrecursion

import (
	"log"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Run(customer string) {
	log.Print(pay(customer)) // want error tickerlock
	time.Sleep(24 * time.Hour)
	Run(customer)
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
