// The loop has a ticker, but only for a heartbeat. The keyless charge is driven by orders that arrive on another
// channel.
// expect: warning missingkey
package heartbeat

import (
	"context"
	"log"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Serve(ctx context.Context, requests <-chan Order) {
	heartbeat := time.NewTicker(time.Minute)
	defer heartbeat.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-heartbeat.C:
			log.Print("alive")
		case o := <-requests:
			if err := pay(o); err != nil {
				log.Print(err)
			}
		}
	}
}

func pay(o Order) error {
	_, err := paymentintent.New(&stripe.PaymentIntentParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(true),
	})
	return err
}
