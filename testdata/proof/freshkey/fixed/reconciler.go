// Package fixed has a reconciler that resends each abandoned claim under its
// stored key, and only for as long as Stripe remembers that key.
package fixed

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"proof.test/billing"
	"proof.test/ledger"
)

// Run resends a payment on each tick, until ctx ends.
func Run(ctx context.Context, l *ledger.Ledger, every time.Duration) {
	ticker := time.NewTicker(every)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			if err := resend(ctx, l); err != nil && !errors.Is(err, pgx.ErrNoRows) && ctx.Err() == nil {
				l.Log.ErrorContext(ctx, "resending", "error", err)
			}
		}
	}
}

// resend leases one abandoned claim that is younger than its key's life, and sends it.
func resend(ctx context.Context, l *ledger.Ledger) error {
	var b billing.Bill
	var key string
	err := l.Pool.QueryRow(ctx, `
		UPDATE payments SET leased_until = now() + interval '5 minutes'
		WHERE stripe_key IN (
			SELECT stripe_key FROM payments
			WHERE state = 'pending' AND leased_until <= now()
			AND claimed_at > now() - interval '23 hours'
			LIMIT 1 FOR UPDATE SKIP LOCKED)
		RETURNING customer, reference, card, cents, stripe_key`,
	).Scan(&b.Customer, &b.Reference, &b.Card, &b.Cents, &key)
	if err != nil {
		return err
	}
	return l.Send(ctx, b, key)
}
