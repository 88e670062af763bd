// Each replica locks a name of its own, so none keeps another out.
// expect: warning tickerlock
package redsyncownname

import (
	"os"
	"time"

	"github.com/go-redsync/redsync/v4"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Run(locks *redsync.Redsync, customer string) {
	host, _ := os.Hostname()
	for range time.Tick(time.Hour) {
		mutex := locks.NewMutex("fees/" + host)
		if mutex.Lock() != nil {
			continue
		}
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
