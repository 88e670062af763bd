// The prefix is configuration that every replica shares.
// expect: quiet
package envprefix

import (
	"os"
	"path"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

var stage = os.Getenv("DEPLOY_STAGE")

func Collect(o Order) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey(path.Join(stage, o.ID))
	_, err := charge.New(params) // want payment(no scope: stable key)
	return err
}
