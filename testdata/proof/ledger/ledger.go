// Package ledger collects each bill once. The fixed programs are built on it.
package ledger

import (
	"context"
	"errors"
	"log/slog"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"

	"proof.test/billing"
)

// A Ledger keeps a row in the payments table for each bill that was begun.
type Ledger struct {
	Pool   *pgxpool.Pool
	Stripe *client.API
	Log    *slog.Logger
}

// Collect charges the bill, unless someone has already begun to.
func (l *Ledger) Collect(ctx context.Context, b billing.Bill) error {
	won, err := l.Claim(ctx, b)
	if err != nil || !won {
		return err
	}
	return l.Send(ctx, b, b.Key())
}

// Claim reports whether the caller is the first to begin the bill. The row is
// committed at once, and is the winner's for five minutes.
func (l *Ledger) Claim(ctx context.Context, b billing.Bill) (bool, error) {
	tag, err := l.Pool.Exec(ctx, `
		INSERT INTO payments (customer, reference, card, cents, stripe_key, leased_until)
		VALUES ($1, $2, $3, $4, $5, now() + interval '5 minutes')
		ON CONFLICT (customer, reference) DO NOTHING`,
		b.Customer, b.Reference, b.Card, b.Cents, b.Key())
	return tag.RowsAffected() == 1, err
}

// Enqueue leaves the bill for the reconciler to send, if tx commits.
func Enqueue(ctx context.Context, tx pgx.Tx, b billing.Bill) error {
	_, err := tx.Exec(ctx, `
		INSERT INTO payments (customer, reference, card, cents, stripe_key, leased_until)
		VALUES ($1, $2, $3, $4, $5, now())
		ON CONFLICT (customer, reference) DO NOTHING`,
		b.Customer, b.Reference, b.Card, b.Cents, b.Key())
	return err
}

// Send charges a claimed bill and records the outcome, which may be a decline.
// After an error the claim stays pending, since the money may have moved.
func (l *Ledger) Send(ctx context.Context, b billing.Bill, key string) error {
	params := b.Params(ctx)
	params.SetIdempotencyKey(key)
	l.Log.InfoContext(ctx, "charging", "idempotency_key", key,
		"customer", b.Customer, "reference", b.Reference)
	intent, err := l.Stripe.PaymentIntents.New(params)

	var refusal *stripe.Error
	if errors.As(err, &refusal) && refusal.Type == stripe.ErrorTypeCard {
		return l.record(ctx, key, stripe.PaymentIntentStatusRequiresPaymentMethod)
	}
	if err != nil {
		l.Log.WarnContext(ctx, "outcome unknown", "idempotency_key", key, "error", err)
		return err
	}
	l.Log.InfoContext(ctx, "charged", "idempotency_key", key, "intent", intent.ID,
		"replayed", intent.LastResponse.Header.Get("Idempotent-Replayed") == "true")
	return l.record(ctx, key, intent.Status)
}

func (l *Ledger) record(ctx context.Context, key string, status stripe.PaymentIntentStatus) error {
	_, err := l.Pool.Exec(ctx, `UPDATE payments SET state = $2 WHERE stripe_key = $1`, key, status)
	return err
}
