// Reserve on an idempotency store with no visible implementation is assumed to be a claim.
// expect: quiet
package reservekey

import (
	"context"

	"github.com/hibiken/asynq"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type IdempotencyStore interface {
	Reserve(ctx context.Context, id string) (bool, error)
}

type Handler struct{ Store IdempotencyStore }

func (h Handler) ProcessTask(ctx context.Context, t *asynq.Task) error {
	id := string(t.Payload())
	if ok, err := h.Store.Reserve(ctx, id); err != nil || !ok {
		return err
	}
	return bill("order/" + id)
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(consumer: stable key, assumed claim)
	return err
}
