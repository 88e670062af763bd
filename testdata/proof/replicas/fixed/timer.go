// Package fixed lets one replica at a time run the billing, and claims each bill.
package fixed

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"proof.test/billing"
	"proof.test/ledger"
)

// BillingLock is the number of the advisory lock that a billing run holds.
const BillingLock = 4107

// Run charges the bills that nobody has begun on each tick, until ctx ends.
func Run(ctx context.Context, l *ledger.Ledger, every time.Duration) {
	ticker := time.NewTicker(every)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			if err := billUnderLock(ctx, l); err != nil && ctx.Err() == nil {
				l.Log.ErrorContext(ctx, "billing run", "error", err)
			}
		}
	}
}

func billUnderLock(ctx context.Context, l *ledger.Ledger) error {
	conn, err := l.Pool.Acquire(ctx) // the lock belongs to one connection
	if err != nil {
		return err
	}
	defer conn.Release()
	var held bool
	err = conn.QueryRow(ctx, `SELECT pg_try_advisory_lock($1)`, BillingLock).Scan(&held)
	if err != nil || !held {
		return err
	}
	defer func() {
		if _, err := conn.Exec(ctx, `SELECT pg_advisory_unlock($1)`, BillingLock); err != nil {
			_ = conn.Conn().Close(ctx) // never hand a locked connection back to the pool
		}
	}()
	return billDue(ctx, l)
}

func billDue(ctx context.Context, l *ledger.Ledger) error {
	rows, _ := l.Pool.Query(ctx, `
		SELECT customer, reference, card, cents FROM bills
		WHERE (customer, reference) NOT IN (SELECT customer, reference FROM payments)`)
	due, err := pgx.CollectRows(rows, pgx.RowToStructByPos[billing.Bill])
	if err != nil {
		return err
	}
	var errs []error
	for _, b := range due {
		errs = append(errs, l.Collect(ctx, b))
	}
	return errors.Join(errs...)
}
