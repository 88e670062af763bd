// Only ErrNotObtained stops the run, so every replica pays while Redis is down.
// expect: warning tickerlock
package redislockonlybusy

import (
	"context"
	"errors"
	"time"

	"github.com/bsm/redislock"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Run(ctx context.Context, locks *redislock.Client, customer string) {
	for range time.Tick(time.Hour) {
		if _, err := locks.Obtain(ctx, "fees", time.Minute, nil); errors.Is(err, redislock.ErrNotObtained) {
			continue
		}
		_ = bill(customer + time.Now().Format("2006-01")) // want warning tickerlock
	}
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(schedule: stable key)
	return err
}
