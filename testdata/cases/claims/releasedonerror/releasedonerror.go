// The row is deleted on any error, a timeout included, so it is a lease. The redelivery wins it again, and has
// no key.
// expect: error missingkey, error consumerclaim
package releasedonerror

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Handle(ctx context.Context, db *sql.DB, msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	if won, err := claim(ctx, db, o.ID); err != nil || !won {
		return err
	}
	if err := pay(o); err != nil { // want error consumerclaim
		_, undo := db.ExecContext(ctx, `DELETE FROM claims WHERE id = $1`, o.ID)
		return errors.Join(err, undo)
	}
	return nil
}

func claim(ctx context.Context, db *sql.DB, id string) (bool, error) {
	res, err := db.ExecContext(ctx, `INSERT INTO claims (id) VALUES ($1) ON CONFLICT DO NOTHING`, id)
	if err != nil {
		return false, err
	}
	n, err := res.RowsAffected()
	return n > 0, err
}

func pay(o Order) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
