// Reserving stock behind an interface with no visible implementation claims no payment.
// expect: warning consumerclaim
package reservestock

import (
	"context"

	"github.com/hibiken/asynq"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Inventory interface {
	ReserveStock(ctx context.Context, id string) (bool, error)
}

type Handler struct{ Store Inventory }

func (h Handler) ProcessTask(ctx context.Context, t *asynq.Task) error {
	id := string(t.Payload())
	if ok, err := h.Store.ReserveStock(ctx, id); err != nil || !ok {
		return err
	}
	return bill("order/" + id) // want warning consumerclaim
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(consumer: stable key)
	return err
}
