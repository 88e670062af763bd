// The store reports the claim as one of three outcomes, and only the case for a fresh claim charges.
// expect: quiet
package enumoutcome

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Outcome int

const (
	Unknown Outcome = iota
	Fresh
	Duplicate
)

func begin(ctx context.Context, pool *pgxpool.Pool, id string) Outcome {
	tag, err := pool.Exec(ctx, `insert into inbox (id) values ($1) on conflict (id) do nothing`, id)
	switch {
	case err != nil:
		return Unknown
	case tag.RowsAffected() == 0:
		return Duplicate
	}
	return Fresh
}

func Handle(ctx context.Context, pool *pgxpool.Pool, msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	switch begin(ctx, pool, o.ID) {
	case Fresh:
		return pay(o)
	case Duplicate:
		return nil
	}
	return errors.New("inbox unavailable")
}

func pay(o Order) error {
	params := &stripe.PaymentIntentParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(true),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := paymentintent.New(params) // want payment(consumer: stable key, assumed claim)
	return err
}
