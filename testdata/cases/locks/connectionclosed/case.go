// A helper takes a session lock on a connection of its own and closes it on return, which ends the lock before
// the charge.
// expect: warning tickerlock
package connectionclosed

import (
	"context"
	"log"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func tryLock(ctx context.Context, url string) bool {
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return false
	}
	defer conn.Close(ctx)
	var held bool
	return conn.QueryRow(ctx, `SELECT pg_try_advisory_lock(7)`).Scan(&held) == nil && held
}

func Run(ctx context.Context, url, customer string) {
	for now := range time.Tick(time.Hour) {
		if tryLock(ctx, url) {
			log.Print(pay(customer, customer+now.Format("2006-01"))) // want warning tickerlock
		}
	}
}

func pay(customer, key string) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(schedule: stable key)
	return err
}
