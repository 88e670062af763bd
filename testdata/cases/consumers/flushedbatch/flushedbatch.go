// Decoded orders gather in a slice, which is charged when it is full and only then committed. A crash in
// between delivers them all again.
// expect: error missingkey, error consumerclaim
package flushedbatch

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

func Run(ctx context.Context, r *kafka.Reader) error {
	var batch []Order
	for {
		msg, err := r.FetchMessage(ctx)
		if err != nil {
			return err
		}
		var o Order
		if err := json.Unmarshal(msg.Value, &o); err != nil {
			return err
		}
		batch = append(batch, o)
		if len(batch) < 100 {
			continue
		}
		flush(batch) // want error consumerclaim
		batch = nil
		if err := r.CommitMessages(ctx, msg); err != nil {
			return err
		}
	}
}

func flush(batch []Order) {
	for _, o := range batch {
		if err := pay(o); err != nil {
			log.Print(err)
		}
	}
}

func pay(o Order) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
