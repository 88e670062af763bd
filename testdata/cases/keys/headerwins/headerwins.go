// The field holds a stable key, but an Idempotency-Key entry of Headers overrides it with a random one.
// expect: error stablekey
package headerwins

import (
	"net/http"

	"github.com/rs/xid"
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
	params.Headers = http.Header{}
	params.Headers.Set("idempotency-key", xid.New().String()) // want error stablekey
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := charge.New(params)
	return err
}
