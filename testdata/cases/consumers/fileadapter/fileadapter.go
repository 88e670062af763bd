// Two adapters fit one interface. The loop that charges with no key pulls from the one that reads a file, and
// the broker feeds only a log.
// expect: warning missingkey
package fileadapter

import (
	"context"
	"encoding/json"
	"log"
	"os"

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

type file struct{ dec *json.Decoder }

func (f file) Next(context.Context) (Order, error) {
	var o Order
	err := f.dec.Decode(&o)
	return o, err
}

func Import(ctx context.Context, f *os.File) error { return collect(ctx, file{json.NewDecoder(f)}) }

func Watch(ctx context.Context, r *kafka.Reader) error { return audit(ctx, topic{r}) }

func audit(ctx context.Context, src Source) error {
	for {
		o, err := src.Next(ctx)
		if err != nil {
			return err
		}
		log.Print("saw ", o.ID)
	}
}

func collect(ctx context.Context, src Source) error {
	for {
		o, err := src.Next(ctx)
		if err != nil {
			return err
		}
		if err := pay(o); err != nil {
			log.Print(err)
		}
	}
}

func pay(o Order) error {
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
