// The SETNX lasts for thirty days, so the keyless call is claimed.
// expect: warning missingkey
package longlived

import (
	"context"
	"encoding/json"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Handle(ctx context.Context, rdb *redis.Client, msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	if won, err := rdb.SetNX(ctx, "inbox:"+o.ID, 1, 30*24*time.Hour).Result(); err != nil || !won {
		return err
	}
	return pay(o)
}

func pay(o Order) error {
	_, err := invoiceitem.New(&stripe.InvoiceItemParams{ // want warning missingkey; payment(consumer: no key, claim)
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
