// The SETNX is deleted when the work ends, so it is a lock. A redelivery afterwards takes it again.
// expect: warning consumerclaim
package setnxdeleted

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/redis/go-redis/v9"
	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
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
	name := "busy:" + o.ID
	if !rdb.SetNX(ctx, name, 1, 0).Val() {
		return errors.New("busy")
	}
	defer rdb.Del(ctx, name)
	return pay(o) // want warning consumerclaim
}

func pay(o Order) error {
	params := &stripe.PaymentIntentParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(true),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := paymentintent.New(params) // want payment(consumer: stable key, lock)
	return err
}
