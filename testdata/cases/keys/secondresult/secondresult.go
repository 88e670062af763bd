// One helper returns a stable key and a random trace ID as two results. Only the first is sent.
// expect: quiet
package secondresult

import (
	"log/slog"

	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func identify(o Order) (key, trace string) {
	return "order-" + o.ID, uuid.NewString()
}

func Collect(o Order) error {
	key, trace := identify(o)
	slog.Info("charging", "key", key, "trace", trace)
	return pay(o, key)
}

func pay(o Order, key string) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(no scope: stable key)
	return err
}
