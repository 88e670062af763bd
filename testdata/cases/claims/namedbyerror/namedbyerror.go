// No implementation of the interface is visible. The method's name marks a claim, and its error gates the
// call.
// expect: quiet
package namedbyerror

import (
	"context"
	"encoding/json"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Ledger interface {
	ReserveCharge(ctx context.Context, o Order) error
}

func Handle(ctx context.Context, ledger Ledger, msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	if err := ledger.ReserveCharge(ctx, o); err != nil {
		return err
	}
	return pay(o)
}

func pay(o Order) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := charge.New(params) // want payment(consumer: stable key, assumed claim)
	return err
}
