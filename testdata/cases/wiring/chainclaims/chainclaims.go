// A middleware chain is folded from a slice, and one of its members claims the order before it calls the next.
// expect: quiet
package chainclaims

import (
	"context"
	"database/sql"
	"encoding/json"
	"log"

	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Handler func(ctx context.Context, o Order) error

type Middleware func(Handler) Handler

func chain(h Handler, all ...Middleware) Handler {
	for i := len(all) - 1; i >= 0; i-- {
		h = all[i](h)
	}
	return h
}

func logged(next Handler) Handler {
	return func(ctx context.Context, o Order) error {
		log.Print("order ", o.ID)
		return next(ctx, o)
	}
}

func deduplicated(db *sql.DB) Middleware {
	return func(next Handler) Handler {
		return func(ctx context.Context, o Order) error {
			if won, err := claim(ctx, db, o.ID); err != nil || !won {
				return err
			}
			return next(ctx, o)
		}
	}
}

func Run(ctx context.Context, db *sql.DB, deliveries <-chan amqp.Delivery) error {
	handle := chain(collect, logged, deduplicated(db))
	for d := range deliveries {
		var o Order
		if err := json.Unmarshal(d.Body, &o); err != nil {
			return err
		}
		if err := handle(ctx, o); err != nil {
			return err
		}
		if err := d.Ack(false); err != nil {
			return err
		}
	}
	return nil
}

func collect(_ context.Context, o Order) error {
	params := &stripe.InvoiceItemParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := invoiceitem.New(params) // want payment(consumer: stable key, assumed claim)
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
