// The callback is a method value, and the method counts its own runs in a field that goes into the key.
// expect: error stablekey, error retryclaim
package methodvalue

import (
	"strconv"

	"github.com/cenkalti/backoff/v4"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type collection struct {
	order Order
	runs  int
}

func (c *collection) run() error {
	c.runs++
	return pay(c.order, c.order.ID+"-"+strconv.Itoa(c.runs)) // want error retryclaim; error stablekey
}

func Collect(o Order) error {
	c := &collection{order: o}
	return backoff.Retry(c.run, backoff.NewExponentialBackOff())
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
