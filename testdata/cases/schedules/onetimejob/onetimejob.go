// The keyless charge is a gocron one-time job. Every replica that registers it runs it.
// expect: error missingkey, error tickerlock
package onetimejob

import (
	"log"
	"time"

	"github.com/go-co-op/gocron/v2"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Start(s gocron.Scheduler) error {
	_, err := s.NewJob(gocron.DurationJob(time.Minute), gocron.NewTask(func() { log.Print("alive") }))
	return err
}

func ChargeAt(s gocron.Scheduler, at time.Time, o Order) error {
	_, err := s.NewJob(gocron.OneTimeJob(gocron.OneTimeJobStartDateTime(at)), gocron.NewTask(func() {
		if err := pay(o); err != nil { // want error tickerlock
			log.Print(err)
		}
	}))
	return err
}

func pay(o Order) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
