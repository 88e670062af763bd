// A random value goes into another header, beside a stable key.
// expect: quiet
package otherheader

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
	params.SetIdempotencyKey("order-" + o.ID)
	params.Headers = http.Header{}
	params.Headers.Set("X-Request-Id", uuid.NewString())
	_, err := charge.New(params) // want payment(no scope: stable key)
	return err
}
