// A broker's poll loop sleeps after errors and between polls, and ends only on cancellation. It is a consumer,
// and neither a schedule nor a retry.
// expect: warning consumerclaim
package sleepypoll

import (
	"context"
	"encoding/json"
	"log"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"github.com/twmb/franz-go/pkg/kgo"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Run(ctx context.Context, cl *kgo.Client) {
	for ctx.Err() == nil {
		fetches := cl.PollFetches(ctx)
		if fetches.Err() != nil {
			time.Sleep(time.Second)
			continue
		}
		for rec := range fetches.RecordsAll() { // want warning consumerclaim
			var o Order
			if json.Unmarshal(rec.Value, &o) == nil {
				if err := pay(o); err != nil {
					log.Print(err)
				}
			}
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func pay(o Order) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := charge.New(params) // want payment(consumer: stable key)
	return err
}
