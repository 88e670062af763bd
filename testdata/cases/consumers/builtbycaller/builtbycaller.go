// The parameter has a message type, but its only caller builds that message itself in order to publish it. The
// keyless call is in no scope.
// expect: warning missingkey
package builtbycaller

import (
	"context"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Checkout(ctx context.Context, w *kafka.Writer, o Order) error {
	return payAndAnnounce(ctx, w, o, kafka.Message{Topic: "paid", Key: []byte(o.ID)})
}

func payAndAnnounce(ctx context.Context, w *kafka.Writer, o Order, msg kafka.Message) error {
	if err := pay(o); err != nil {
		return err
	}
	return w.WriteMessages(ctx, msg)
}

func pay(o Order) error {
	_, err := invoiceitem.New(&stripe.InvoiceItemParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
