// A random key is made on first use and kept, but in a value that each attempt makes anew.
// expect: error stablekey, error retryclaim
package lazykeydropped

import (
	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type payment struct {
	order Order
	key   string
}

func (p *payment) idempotencyKey() string {
	if p.key == "" {
		p.key = uuid.NewString()
	}
	return p.key
}

func Collect(o Order) (err error) {
	for range 3 {
		p := &payment{order: o}
		if err = pay(p.order, p.idempotencyKey()); err == nil { // want error retryclaim; error stablekey
			return nil
		}
	}
	return err
}

func pay(o Order, key string) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params)
	return err
}
