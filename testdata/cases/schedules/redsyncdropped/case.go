// The answer of TryLock is dropped.
// expect: warning tickerlock
package redsyncdropped

import (
	"time"

	"github.com/go-redsync/redsync/v4"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Run(locks *redsync.Redsync, customer string) {
	for range time.Tick(time.Hour) {
		mutex := locks.NewMutex("fees")
		_ = mutex.TryLock()
		_ = bill(customer + time.Now().Format("2006-01")) // want warning tickerlock
		_, _ = mutex.Unlock()
	}
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(schedule: stable key)
	return err
}
