// The params hold the time beside a stable key, but no retry or consumer repeats the call.
// expect: quiet
package clocknoscope

import (
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(o Order) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.AddMetadata("sent_at", time.Now().String())
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := charge.New(params) // want payment(no scope: stable key)
	return err
}
