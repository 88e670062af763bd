// The claim is skipped only when its receiver is nil, and no visible wiring leaves it nil.
// expect: quiet
package nilreceiver

import (
	"context"
	"encoding/json"

	"github.com/redis/go-redis/v9"
	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Inbox struct{ rdb *redis.Client }

func (in *Inbox) first(ctx context.Context, id string) bool {
	if in == nil {
		return true
	}
	return in.rdb.SetNX(ctx, "inbox:"+id, 1, 0).Val()
}

type Handler struct{ inbox *Inbox }

func NewHandler(rdb *redis.Client) *Handler { return &Handler{inbox: &Inbox{rdb: rdb}} }

func (h *Handler) Handle(ctx context.Context, msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	if !h.inbox.first(ctx, o.ID) {
		return nil
	}
	return pay(o)
}

func pay(o Order) error {
	params := &stripe.InvoiceItemParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := invoiceitem.New(params) // want payment(consumer: stable key, claim)
	return err
}
