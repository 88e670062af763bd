// A random key is made on first use and kept in a value that outlives the attempts, so each of them sends the
// same one.
// expect: warning stablekey, warning retryclaim
package lazykey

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
	p := &payment{order: o}
	for range 3 {
		if err = pay(p.order, p.idempotencyKey()); err == nil { // want warning retryclaim; warning stablekey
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
	_, err := charge.New(params) // want payment(retry: unstable key)
	return err
}
