// Package psp moves money through the payment service provider.
package psp

import "context"

// A Charge takes money from a saved card.
type Charge struct {
	Customer, Card string
	Cents          int64
	Key            string
}

// A Processor is a payment service provider.
type Processor interface {
	Charge(ctx context.Context, c Charge) (string, error)
	Transfer(ctx context.Context, account string, cents int64, key string) (string, error)
	Reverse(ctx context.Context, transfer string, cents int64, key string) error
	RefundOnce(ctx context.Context, intent string, cents int64, key string) error
}
