// On a MySQL connection that counts changed rows, the loser of ON DUPLICATE KEY UPDATE id = id counts none.
// expect: quiet
package mysqlchangedrows

import (
	"context"
	"database/sql"

	"github.com/hibiken/asynq"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Register(mux *asynq.ServeMux) error {
	db, err := sql.Open("mysql", "app@/billing?parseTime=true&clientFoundRows=false")
	if err != nil {
		return err
	}
	mux.HandleFunc("pay", func(ctx context.Context, t *asynq.Task) error {
		id := string(t.Payload())
		res, err := db.ExecContext(ctx, `INSERT INTO changed_orders (id) VALUES (?) ON DUPLICATE KEY UPDATE id = id`, id)
		if err != nil {
			return err
		}
		if n, err := res.RowsAffected(); err != nil || n == 0 {
			return err
		}
		return bill("order/" + id)
	})
	return nil
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(consumer: stable key, assumed claim)
	return err
}
