// Package broken has a reconciler that resends each abandoned claim under a new
// key. Its lease keeps replicas apart, and says nothing of the first attempt.
package broken

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"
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

func resend(ctx context.Context, l *ledger.Ledger) error {
	var b billing.Bill
	err := l.Pool.QueryRow(ctx, `
		UPDATE payments SET leased_until = now() + interval '5 minutes'
		WHERE stripe_key IN (
			SELECT stripe_key FROM payments
			WHERE state = 'pending' AND leased_until <= now()
			LIMIT 1 FOR UPDATE SKIP LOCKED)
		RETURNING customer, reference, card, cents`).Scan(&b.Customer, &b.Reference, &b.Card, &b.Cents)
	if err != nil {
		return err
	}
	params := b.Params(ctx)
	params.SetIdempotencyKey(uuid.NewString())
	intent, err := l.Stripe.PaymentIntents.New(params)
	if err != nil {
		return err
	}
	_, err = l.Pool.Exec(ctx, `UPDATE payments SET state = $3 WHERE customer = $1 AND reference = $2`,
		b.Customer, b.Reference, intent.Status)
	return err
}
