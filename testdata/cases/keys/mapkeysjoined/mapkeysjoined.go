// The cart's SKUs are collected from a map iterator and joined without being sorted.
// expect: error stablekey
package mapkeysjoined

import (
	"maps"
	"slices"
	"strings"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(o Order, cart map[string]int) error {
	params := &stripe.InvoiceItemParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey(o.Customer + strings.Join(slices.Collect(maps.Keys(cart)), ",")) // want error stablekey
	_, err := invoiceitem.New(params)
	return err
}
