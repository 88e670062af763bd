// An adapter fetches a message and returns only the decoded order. The loop that pulls from it is a consumer.
// expect: warning consumerclaim
package pulladapter

import (
	"context"
	"encoding/json"
	"log"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Source interface {
	Next(ctx context.Context) (Order, error)
}

type topic struct{ r *kafka.Reader }

func (t topic) Next(ctx context.Context) (Order, error) {
	var o Order
	msg, err := t.r.FetchMessage(ctx)
	if err != nil {
		return o, err
	}
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return o, err
	}
	return o, nil
}

func Run(ctx context.Context, r *kafka.Reader) error { return collect(ctx, topic{r}) }

func collect(ctx context.Context, src Source) error {
	for {
		o, err := src.Next(ctx)
		if err != nil {
			return err
		}
		if err := pay(o); err != nil { // want warning consumerclaim
			log.Print(err)
		}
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
