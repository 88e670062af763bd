// Package store holds the SQL.
package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/jmoiron/sqlx"
	"github.com/lib/pq"
	"github.com/samber/do/v2"
)

// ErrDuplicate says that the row is there already.
var ErrDuplicate = errors.New("duplicate")

type Booking struct {
	ID            string    `db:"id"`
	CustomerID    string    `db:"customer_id"`
	CardID        string    `db:"card_id"`
	HostAccount   string    `db:"host_account"`
	TotalCents    int64     `db:"total_cents"`
	DepositCents  int64     `db:"deposit_cents"`
	DepositState  string    `db:"deposit_state"`
	DepositIntent string    `db:"deposit_intent"`
	State         string    `db:"state"`
	CheckIn       time.Time `db:"check_in"`
	UpdatedAt     time.Time `db:"updated_at"`
}

type Extra struct {
	BookingID string `db:"booking_id"`
	Ticket    string `db:"ticket"`
	Cents     int64  `db:"cents"`
}

type Store struct {
	db *sqlx.DB
	q  sqlx.ExtContext
}

func New(i do.Injector) (*Store, error) {
	db := do.MustInvoke[*sqlx.DB](i)
	return &Store{db: db, q: db}, nil
}

// InTx runs fn on a store whose statements share a transaction.
func (s *Store) InTx(ctx context.Context, fn func(*Store) error) error {
	tx, err := s.db.BeginTxx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if err := fn(&Store{db: s.db, q: tx}); err != nil {
		return err
	}
	return tx.Commit()
}

func (s *Store) Booking(ctx context.Context, id string) (Booking, error) {
	var b Booking
	err := sqlx.GetContext(ctx, s.q, &b, `SELECT * FROM bookings WHERE id = $1`, id)
	return b, err
}

// BeginDeposit reports whether this caller is the one to take the deposit.
func (s *Store) BeginDeposit(ctx context.Context, id string) (bool, error) {
	res, err := s.q.ExecContext(ctx, `
		UPDATE bookings SET deposit_state = 'charging', updated_at = now()
		WHERE id = $1 AND deposit_state = 'due'`, id)
	if err != nil {
		return false, err
	}
	n, err := res.RowsAffected()
	return n == 1, err
}

func (s *Store) FinishDeposit(ctx context.Context, id, intent string) error {
	_, err := s.q.ExecContext(ctx,
		`UPDATE bookings SET deposit_state = 'paid', deposit_intent = $2, updated_at = now() WHERE id = $1`, id, intent)
	return err
}

func (s *Store) AddExtra(ctx context.Context, e Extra) error {
	_, err := sqlx.NamedExecContext(ctx, s.q,
		`INSERT INTO extras (booking_id, ticket, cents) VALUES (:booking_id, :ticket, :cents)`, e)
	var pe *pq.Error
	if errors.As(err, &pe) && pe.Code == "23505" {
		return ErrDuplicate
	}
	return err
}

// OpenPayout returns ErrDuplicate if the booking has one.
func (s *Store) OpenPayout(ctx context.Context, bookingID string, cents int64) (int64, error) {
	var id int64
	err := sqlx.GetContext(ctx, s.q, &id, `
		INSERT INTO host_payouts (booking_id, cents) VALUES ($1, $2)
		ON CONFLICT DO NOTHING
		RETURNING id`, bookingID, cents)
	if errors.Is(err, sql.ErrNoRows) {
		return 0, ErrDuplicate
	}
	return id, err
}

func (s *Store) ClosePayout(ctx context.Context, id int64, transfer string) error {
	_, err := s.q.ExecContext(ctx, `UPDATE host_payouts SET transfer_id = $2 WHERE id = $1`, id, transfer)
	return err
}

func (s *Store) TransferOf(ctx context.Context, bookingID string) (string, error) {
	var id string
	err := sqlx.GetContext(ctx, s.q, &id, `SELECT transfer_id FROM host_payouts WHERE booking_id = $1`, bookingID)
	return id, err
}

// FirstEvent reports whether Stripe's event is new.
func (s *Store) FirstEvent(ctx context.Context, id string) (bool, error) {
	return s.inserted(ctx, `INSERT INTO stripe_events (id) VALUES ($1) ON CONFLICT (id) DO NOTHING`, id)
}

// OpenDispute reports whether the dispute is new.
func (s *Store) OpenDispute(ctx context.Context, id, bookingID string) (bool, error) {
	return s.inserted(ctx, `INSERT INTO disputes (id, booking_id) VALUES ($1, $2) ON CONFLICT (id) DO NOTHING`, id, bookingID)
}

func (s *Store) inserted(ctx context.Context, query string, args ...any) (bool, error) {
	res, err := s.q.ExecContext(ctx, query, args...)
	if err != nil {
		return false, err
	}
	n, err := res.RowsAffected()
	return n > 0, err
}

// NoShows lists the guests who are late, while Stripe still remembers a first try.
func (s *Store) NoShows(ctx context.Context) ([]Booking, error) {
	var list []Booking
	err := sqlx.SelectContext(ctx, s.q, &list, `
		SELECT * FROM bookings
		WHERE state = 'booked'
		  AND check_in < now() - interval '8 hours'
		  AND check_in > now() - interval '22 hours'`)
	return list, err
}

func (s *Store) SetState(ctx context.Context, id, state string) error {
	_, err := s.q.ExecContext(ctx, `UPDATE bookings SET state = $2, updated_at = now() WHERE id = $1`, id, state)
	return err
}

// Exclusively runs fn unless another replica holds the lock.
func (s *Store) Exclusively(ctx context.Context, lock int64, fn func() error) error {
	conn, err := s.db.Connx(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	var got bool
	if err := conn.GetContext(ctx, &got, `SELECT pg_try_advisory_lock($1)`, lock); err != nil || !got {
		return err
	}
	defer conn.ExecContext(ctx, `SELECT pg_advisory_unlock($1)`, lock)
	return fn()
}
