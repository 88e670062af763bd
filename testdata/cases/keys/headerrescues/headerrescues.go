// The field holds a random key that is never sent, because the stable entry of Headers wins.
// expect: quiet
package headerrescues

import (
	"net/http"

	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Checkout(o Order) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey(uuid.NewString())
	params.Headers = http.Header{"Idempotency-Key": {"order-" + o.ID}}
	_, err := charge.New(params) // want payment(no scope: stable key)
	return err
}
