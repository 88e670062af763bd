// A setting turns the claim off, so it is on only some of the paths to the call.
// expect: warning consumerclaim
package featureflag

import (
	"context"
	"database/sql"
	"encoding/json"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Handler struct {
	DB     *sql.DB
	Dedupe bool
}

func (h *Handler) Handle(ctx context.Context, msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	if h.Dedupe {
		if won, err := claim(ctx, h.DB, o.ID); err != nil || !won {
			return err
		}
	}
	return pay(o) // want warning consumerclaim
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
	params := &stripe.InvoiceItemParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := invoiceitem.New(params) // want payment(consumer: stable key)
	return err
}
