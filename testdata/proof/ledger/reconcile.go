package ledger

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stripe/stripe-go/v76"

	"proof.test/billing"
)

// A pending payment was claimed, and its outcome never recorded.
type pending struct {
	billing.Bill
	StoredKey  string
	KeyExpired bool
}

// RunReconciler reconciles until ctx ends. Every replica may run it.
func (l *Ledger) RunReconciler(ctx context.Context, every time.Duration) {
	ticker := time.NewTicker(every)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			if err := l.Reconcile(ctx); err != nil {
				l.Log.ErrorContext(ctx, "reconciling", "error", err)
			}
		}
	}
}

// Reconcile leases the claims that their owners have abandoned, and finishes them.
func (l *Ledger) Reconcile(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 4*time.Minute) // stop before the lease does
	defer cancel()
	rows, err := l.Pool.Query(ctx, `
		UPDATE payments SET leased_until = now() + interval '5 minutes'
		WHERE stripe_key IN (
			SELECT stripe_key FROM payments
			WHERE state = 'pending' AND leased_until <= now()
			ORDER BY leased_until LIMIT 20 FOR UPDATE SKIP LOCKED)
		RETURNING customer, reference, card, cents, stripe_key,
			claimed_at < now() - interval '23 hours'`)
	if err != nil {
		return err
	}
	leased, err := pgx.CollectRows(rows, pgx.RowToStructByPos[pending])
	if err != nil {
		return err
	}
	var errs []error
	for _, p := range leased {
		errs = append(errs, l.finish(ctx, p))
	}
	return errors.Join(errs...)
}

// finish sends the payment again under its stored key. Once Stripe may have
// forgotten that key, it first looks for the payment.
func (l *Ledger) finish(ctx context.Context, p pending) error {
	if p.KeyExpired {
		intents := l.Stripe.PaymentIntents.List(&stripe.PaymentIntentListParams{
			ListParams: stripe.ListParams{Context: ctx},
			Customer:   stripe.String(p.Customer),
		})
		for intents.Next() {
			if intent := intents.PaymentIntent(); intent.Metadata["reference"] == p.Reference {
				return l.record(ctx, p.StoredKey, intent.Status)
			}
		}
		if err := intents.Err(); err != nil {
			return err
		}
	}
	return l.Send(ctx, p.Bill, p.StoredKey)
}
