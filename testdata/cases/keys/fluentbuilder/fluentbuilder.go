// A fluent builder collects the parts of a key in a slice, and one of them is the clock in milliseconds.
// expect: error stablekey
package fluentbuilder

import (
	"fmt"
	"strings"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type keyBuilder struct{ parts []string }

func (b *keyBuilder) with(part any) *keyBuilder {
	b.parts = append(b.parts, fmt.Sprint(part))
	return b
}

func (b *keyBuilder) String() string { return strings.Join(b.parts, ":") }

func Checkout(o Order) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey(new(keyBuilder).with(o.ID).with(time.Now().UnixMilli()).String()) // want error stablekey
	_, err := charge.New(params)
	return err
}
