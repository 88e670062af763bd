// The elector still holds when a job turns lockers off.
// expect: quiet
package gocronelector

import (
	"time"

	"github.com/go-co-op/gocron/v2"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Plan(elector gocron.Elector, customer string) error {
	s, err := gocron.NewScheduler(gocron.WithDistributedElector(elector))
	if err != nil {
		return err
	}
	task := gocron.NewTask(func() { _ = bill(customer + time.Now().Format("2006-01")) })
	_, err = s.NewJob(gocron.DurationJob(time.Hour), task, gocron.WithDisabledDistributedJobLocker(true))
	return err
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(schedule: stable key, lock)
	return err
}
