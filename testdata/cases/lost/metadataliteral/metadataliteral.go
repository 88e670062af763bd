// The key is in a metadata literal, under a named constant in camel case.
// expect: error missingkey
package metadataliteral

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

const keyField = "clientIdempotencyToken"

func Collect(o Order) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.Metadata = map[string]string{"order": o.ID, keyField: "order-" + o.ID}
	_, err := charge.New(params) // want error missingkey
	return err
}
