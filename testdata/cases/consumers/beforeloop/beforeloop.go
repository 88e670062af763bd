// The function charges a start-up fee once, and only then begins to consume. The keyless charge handles no
// message.
// expect: warning missingkey
package beforeloop

import (
	"context"
	"log"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Run(ctx context.Context, r *kafka.Reader, fee Order) error {
	if err := pay(fee); err != nil {
		return err
	}
	for {
		msg, err := r.FetchMessage(ctx)
		if err != nil {
			return err
		}
		log.Printf("usage: %s", msg.Value)
		if err := r.CommitMessages(ctx, msg); err != nil {
			return err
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
