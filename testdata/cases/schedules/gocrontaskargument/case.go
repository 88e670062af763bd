// A gocron task is given its key when the job is made, and each replica makes its own.
// expect: error stablekey, error tickerlock
package gocrontaskargument

import (
	"time"

	"github.com/go-co-op/gocron/v2"
	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Plan(s gocron.Scheduler) error {
	_, err := s.NewJob(gocron.DurationJob(time.Hour), gocron.NewTask(bill, uuid.NewString())) // want error stablekey
	return err
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want error tickerlock
	return err
}
