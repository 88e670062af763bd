// A ticker and a limiter only pace a finite batch of different orders, which are charged with no key.
// expect: warning missingkey
package pacedbatch

import (
	"context"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"golang.org/x/time/rate"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(ctx context.Context, limiter *rate.Limiter, orders []Order) error {
	pace := time.NewTicker(50 * time.Millisecond)
	defer pace.Stop()
	for len(orders) > 0 {
		<-pace.C
		if err := limiter.Wait(ctx); err != nil {
			return err
		}
		if err := pay(orders[0]); err != nil {
			return err
		}
		orders = orders[1:]
	}
	return nil
}

func pay(o Order) error {
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
