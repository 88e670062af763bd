// The keyless charge is in the promise of a Produce. The promise takes a record, but it is the one just
// published, and runs once.
// expect: warning missingkey
package producepromise

import (
	"context"
	"log"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"github.com/twmb/franz-go/pkg/kgo"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Checkout(ctx context.Context, cl *kgo.Client, o Order) {
	rec := &kgo.Record{Topic: "orders", Value: []byte(o.ID)}
	cl.Produce(ctx, rec, func(r *kgo.Record, err error) {
		if err != nil {
			log.Print(err)
			return
		}
		log.Print("published at offset ", r.Offset)
		if err := pay(o); err != nil {
			log.Print(err)
		}
	})
}

func pay(o Order) error {
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
