// Package billing holds what the broken and the fixed programs share.
package billing

import (
	"context"

	"github.com/stripe/stripe-go/v76"
)

// A Bill is something that a customer must pay once.
type Bill struct {
	Customer  string
	Reference string // what is paid for: a billing period or an order
	Card      string
	Cents     int64
}

// Key is the same in every process that is asked to collect the bill.
func (b Bill) Key() string {
	return "bill/" + b.Customer + "/" + b.Reference
}

// Params returns a request that collects the bill. It has no key.
func (b Bill) Params(ctx context.Context) *stripe.PaymentIntentParams {
	return &stripe.PaymentIntentParams{
		Params:        stripe.Params{Context: ctx},
		Amount:        stripe.Int64(b.Cents),
		Currency:      stripe.String("usd"),
		Customer:      stripe.String(b.Customer),
		PaymentMethod: stripe.String(b.Card),
		Confirm:       stripe.Bool(true),
		OffSession:    stripe.Bool(true),
		Metadata:      map[string]string{"reference": b.Reference},
	}
}
