// A lost claim becomes a sentinel error that two layers wrap. The handler swallows that one and returns the
// rest.
// expect: quiet
package wrappedsentinel

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

var ErrSeen = errors.New("already seen")

func insert(ctx context.Context, pool *pgxpool.Pool, id string) error {
	tag, err := pool.Exec(ctx, `INSERT INTO inbox (id) VALUES ($1) ON CONFLICT DO NOTHING`, id)
	if err == nil && tag.RowsAffected() == 0 {
		err = fmt.Errorf("%s: %w", id, ErrSeen)
	}
	return err
}

func admit(ctx context.Context, pool *pgxpool.Pool, o Order) error {
	if err := insert(ctx, pool, o.ID); err != nil {
		return fmt.Errorf("admit: %w", err)
	}
	return nil
}

func Handle(ctx context.Context, pool *pgxpool.Pool, msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	switch err := admit(ctx, pool, o); {
	case errors.Is(err, ErrSeen):
		return nil
	case err != nil:
		return err
	}
	return pay(o)
}

func pay(o Order) error {
	params := &stripe.InvoiceItemParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := invoiceitem.New(params) // want payment(consumer: stable key, assumed claim)
	return err
}
