// Helpers that take the context key carry a random ID.
// expect: error stablekey, error retryclaim
package contextkeyparam

import (
	"context"

	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type contextKey string

const (
	requestKey contextKey = "request"
	orderKey   contextKey = "order"
)

func with(ctx context.Context, key contextKey, value string) context.Context {
	return context.WithValue(ctx, key, value)
}

func from(ctx context.Context, key contextKey) string {
	value, _ := ctx.Value(key).(string)
	return value
}

func Pay(ctx context.Context, order string) (err error) {
	for range 3 {
		if err = pay(with(with(ctx, orderKey, order), requestKey, uuid.NewString())); err == nil { // want error retryclaim; error stablekey
			break
		}
	}
	return err
}

func pay(ctx context.Context) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(500), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(from(ctx, requestKey))
	_, err := charge.New(params)
	return err
}
