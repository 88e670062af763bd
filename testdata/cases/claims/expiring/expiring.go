// The SETNX expires after ten minutes, so it is a lease. A redelivery after that wins it again, and has no key.
// expect: error missingkey, error consumerclaim
package expiring

import (
	"context"
	"encoding/json"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

const window = 10 * time.Minute

func Handle(ctx context.Context, rdb *redis.Client, msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	if won, err := rdb.SetNX(ctx, "inbox:"+o.ID, 1, window).Result(); err != nil || !won {
		return err
	}
	return pay(o) // want error consumerclaim
}

func pay(o Order) error {
	_, err := paymentintent.New(&stripe.PaymentIntentParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(true),
	})
	return err
}
