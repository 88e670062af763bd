// The envelope's ID looks like the order's, but it is promoted from embedded metadata that is made anew for
// each call.
// expect: error stablekey
package promotedid

import (
	"github.com/oklog/ulid/v2"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Meta struct{ ID string }

func (m Meta) Key() string { return "order-" + m.ID }

type Envelope[T any] struct {
	Meta
	Payload T
}

func wrap[T any](payload T) *Envelope[T] {
	return &Envelope[T]{Meta: Meta{ID: ulid.Make().String()}, Payload: payload}
}

func Collect(o Order) error {
	e := wrap(o)
	return pay(e.Payload, e.Key()) // want error stablekey
}

func pay(o Order, key string) error {
	params := &stripe.PaymentIntentParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(true),
	}
	params.SetIdempotencyKey(key)
	_, err := paymentintent.New(params)
	return err
}
