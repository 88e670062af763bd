// The lock that is given up before the call is another than the one that guards it.
// expect: quiet
package redsyncother

import (
	"time"

	"github.com/go-redsync/redsync/v4"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Run(locks *redsync.Redsync, customer string) {
	for range time.Tick(time.Hour) {
		fees, prices := locks.NewMutex("fees"), locks.NewMutex("prices")
		if fees.Lock() != nil || prices.Lock() != nil {
			continue
		}
		_, _ = prices.Unlock()
		_ = bill(customer + time.Now().Format("2006-01"))
		_, _ = fees.Unlock()
	}
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(schedule: stable key, lock)
	return err
}
