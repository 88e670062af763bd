// The broker is hidden behind an iterator that commits each message after the loop's body has handled it.
// expect: warning consumerclaim
package iterator

import (
	"context"
	"encoding/json"
	"iter"
	"log"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func orders(ctx context.Context, r *kafka.Reader) iter.Seq[Order] {
	return func(yield func(Order) bool) {
		for {
			msg, err := r.FetchMessage(ctx)
			var o Order
			if err != nil || json.Unmarshal(msg.Value, &o) != nil || !yield(o) {
				return
			}
			if err := r.CommitMessages(ctx, msg); err != nil {
				log.Print(err)
			}
		}
	}
}

func Run(ctx context.Context, r *kafka.Reader) error {
	for o := range orders(ctx, r) { // want warning consumerclaim
		if err := pay(o); err != nil {
			return err
		}
	}
	return nil
}

func pay(o Order) error {
	params := &stripe.PaymentIntentParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(true),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := paymentintent.New(params) // want payment(consumer: stable key)
	return err
}
