// Package billing charges riders and pays drivers.
package billing

import (
	"context"
	"errors"
)

// ErrDeclined means that the card was refused, and that no money moved.
var ErrDeclined = errors.New("card declined")

type Debit struct {
	Key      string
	Customer string
	Card     string
	Cents    int64
}

type Gateway interface {
	Charge(ctx context.Context, d Debit) (id string, err error)
	Transfer(ctx context.Context, key, account string, cents int64) (id string, err error)
	Reverse(ctx context.Context, key, transfer string, cents int64) error
}
