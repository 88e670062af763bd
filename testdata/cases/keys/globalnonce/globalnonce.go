// A package variable is given a random prefix at start-up. Another replica, or this one after a restart, has
// another.
// expect: error stablekey
package globalnonce

import (
	"path"

	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

var instance string

func init() { instance = uuid.NewString()[:8] }

func Collect(o Order) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey(path.Join(instance, o.ID)) // want error stablekey
	_, err := charge.New(params)
	return err
}
