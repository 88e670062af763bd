// Package fixed puts a claiming decorator outside the retrying one, and keys
// each call by the bill.
package fixed

import (
	"context"
	"time"

	"proof.test/billing"
	"proof.test/ledger"
)

// A Handler collects a bill.
type Handler interface {
	Handle(ctx context.Context, b billing.Bill) error
}

// New returns a handler that claims each bill and then tries it three times.
func New(l *ledger.Ledger) Handler {
	return claiming{ledger: l, next: retrying{next: charging{l}}}
}

type claiming struct {
	ledger *ledger.Ledger
	next   Handler
}

func (c claiming) Handle(ctx context.Context, b billing.Bill) error {
	won, err := c.ledger.Claim(ctx, b)
	if err != nil || !won {
		return err
	}
	return c.next.Handle(ctx, b)
}

type retrying struct{ next Handler }

func (r retrying) Handle(ctx context.Context, b billing.Bill) (err error) {
	for range 3 {
		if err = r.next.Handle(ctx, b); err == nil {
			return nil
		}
		time.Sleep(10 * time.Millisecond)
	}
	return err
}

type charging struct{ ledger *ledger.Ledger }

func (c charging) Handle(ctx context.Context, b billing.Bill) error {
	return c.ledger.Send(ctx, b, b.Key())
}
