// Package fixed claims the bill first, and gives every attempt the bill's key.
package fixed

import (
	"context"
	"time"

	"github.com/cenkalti/backoff/v4"

	"proof.test/billing"
	"proof.test/ledger"
)

// Collect tries the bill until Stripe answers.
func Collect(ctx context.Context, l *ledger.Ledger, b billing.Bill) error {
	won, err := l.Claim(ctx, b)
	if err != nil || !won {
		return err
	}
	policy := backoff.WithMaxRetries(backoff.NewConstantBackOff(10*time.Millisecond), 3)
	return backoff.Retry(func() error { return l.Send(ctx, b, b.Key()) }, policy)
}
