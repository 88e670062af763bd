// The lock's wrapper reports each failure through errors.Join of a list, so only the winner gets a nil error.
// expect: quiet
package joinederrors

import (
	"context"
	"database/sql"
	"errors"
	"log"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

var errBusy = errors.New("another replica is billing")

func lock(ctx context.Context, db *sql.DB) (*sql.Conn, error) {
	conn, err := db.Conn(ctx)
	if err != nil {
		return nil, err
	}
	var held bool
	var faults []error
	if err := conn.QueryRowContext(ctx, "SELECT pg_try_advisory_lock(9)").Scan(&held); err != nil {
		faults = append(faults, err)
	} else if held {
		return conn, nil
	} else {
		faults = append(faults, errBusy)
	}
	if err := conn.Close(); err != nil {
		faults = append(faults, err)
	}
	return nil, errors.Join(faults...)
}

func Run(ctx context.Context, db *sql.DB, customer, month string) {
	for range time.Tick(time.Hour) {
		conn, err := lock(ctx, db)
		if err != nil {
			continue
		}
		log.Print(pay(customer, customer+month))
		conn.Close()
	}
}

func pay(customer, key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(700), Currency: stripe.String("usd"), Customer: stripe.String(customer)}
	if key != "" {
		params.SetIdempotencyKey(key)
	}
	_, err := charge.New(params) // want payment(schedule: stable key, lock)
	return err
}
