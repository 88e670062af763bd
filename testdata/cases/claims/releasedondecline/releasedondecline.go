// The claim is released only after a card decline, when no money has moved. The keyless call is still claimed.
// expect: warning missingkey
package releasedondecline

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
	err := pay(o)
	var failure *stripe.Error
	if errors.As(err, &failure) && failure.Type == stripe.ErrorTypeCard {
		_, err = db.ExecContext(ctx, `DELETE FROM claims WHERE id = $1`, o.ID)
	}
	return err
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
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(consumer: no key, assumed claim)
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
