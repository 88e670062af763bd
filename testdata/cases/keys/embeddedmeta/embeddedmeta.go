// A generic envelope embeds metadata with a random ID and the time. The key is built from its payload alone.
// expect: quiet
package embeddedmeta

import (
	"log"
	"time"

	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Meta struct {
	ID string
	At time.Time
}

type Envelope[T any] struct {
	Meta
	Payload T
}

func wrap[T any](payload T) Envelope[T] {
	return Envelope[T]{Meta: Meta{ID: uuid.NewString(), At: time.Now()}, Payload: payload}
}

func Collect(o Order) error { return dispatch(wrap(o)) }

func dispatch(e Envelope[Order]) error {
	log.Print("dispatching ", e.ID)
	return pay(e.Payload, "order-"+e.Payload.ID)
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
