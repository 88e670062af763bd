// The option that would turn the locker off is given false.
// expect: quiet
package gocronkeptlocker

import (
	"time"

	"github.com/go-co-op/gocron/v2"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Plan(locker gocron.Locker, customer string) error {
	s, err := gocron.NewScheduler(gocron.WithDistributedLocker(locker))
	if err != nil {
		return err
	}
	task := gocron.NewTask(func() { _ = bill(customer + time.Now().Format("2006-01")) })
	_, err = s.NewJob(gocron.DurationJob(time.Hour), task, gocron.WithDisabledDistributedJobLocker(false))
	return err
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(schedule: stable key, lock)
	return err
}
