// Package store keeps the books in PostgreSQL.
package store

import (
	"context"
	"database/sql"

	"example.com/demo/billing"
)

// Postgres implements billing.Store.
type Postgres struct{ db *sql.DB }

func New(db *sql.DB) *Postgres { return &Postgres{db: db} }

func (p *Postgres) DueRenewals(ctx context.Context) ([]billing.Bill, error) {
	rows, err := p.db.QueryContext(ctx, `SELECT id, customer, cents FROM renewals WHERE NOT paid AND due_at <= now()`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var due []billing.Bill
	for rows.Next() {
		var bill billing.Bill
		if err := rows.Scan(&bill.ID, &bill.Customer, &bill.Cents); err != nil {
			return nil, err
		}
		due = append(due, bill)
	}
	return due, rows.Err()
}

func (p *Postgres) MarkRenewed(ctx context.Context, id string) error {
	_, err := p.db.ExecContext(ctx, `UPDATE renewals SET paid = true WHERE id = $1`, id)
	return err
}

func (p *Postgres) PlaceOrder(ctx context.Context, order billing.Bill, pay func() error) error {
	tx, err := p.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	_, err = tx.ExecContext(ctx, `INSERT INTO orders (id, customer, cents) VALUES ($1, $2, $3)`,
		order.ID, order.Customer, order.Cents)
	if err != nil {
		return err
	}
	if err := pay(); err != nil {
		return err
	}
	return tx.Commit()
}

func (p *Postgres) StartTopUp(ctx context.Context, id string) (bool, error) {
	res, err := p.db.ExecContext(ctx, `INSERT INTO top_ups (id) VALUES ($1) ON CONFLICT DO NOTHING`, id)
	if err != nil {
		return false, err
	}
	inserted, err := res.RowsAffected()
	return inserted == 1, err
}

func (p *Postgres) FinishTopUp(ctx context.Context, id string) error {
	_, err := p.db.ExecContext(ctx, `UPDATE top_ups SET paid = true WHERE id = $1`, id)
	return err
}
