// Two functional options fill two fields of one settings struct. The random one is a trace ID, and only the
// stable one becomes the key.
// expect: quiet
package optiontrace

import (
	"log"

	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type settings struct{ key, trace string }

type Option func(*settings)

func WithKey(key string) Option { return func(s *settings) { s.key = key } }

func WithTrace(id string) Option { return func(s *settings) { s.trace = id } }

func Checkout(o Order) error {
	return pay(o, WithTrace(uuid.NewString()), WithKey("order-"+o.ID))
}

func pay(o Order, opts ...Option) error {
	var s settings
	for _, opt := range opts {
		opt(&s)
	}
	log.Print("charging, trace ", s.trace)
	params := &stripe.PaymentIntentParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(true),
	}
	params.SetIdempotencyKey(s.key)
	_, err := paymentintent.New(params) // want payment(no scope: stable key)
	return err
}
