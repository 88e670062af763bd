// The cart's SKUs come from a map iterator, and slices.Sorted puts them in one order.
// expect: quiet
package mapkeyssorted

import (
	"maps"
	"slices"
	"strings"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(o Order, cart map[string]int) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey(o.ID + strings.Join(slices.Sorted(maps.Keys(cart)), ","))
	_, err := charge.New(params) // want payment(no scope: stable key)
	return err
}
