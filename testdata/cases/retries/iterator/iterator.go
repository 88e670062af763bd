// A range-over-func iterator yields attempt numbers and sleeps between them. The body stops on success and
// keys each attempt by its number.
// expect: error stablekey, error retryclaim
package iterator

import (
	"fmt"
	"iter"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func attempts(limit int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for n := range limit {
			if !yield(n) {
				return
			}
			time.Sleep(time.Second << n)
		}
	}
}

func Collect(o Order) (err error) {
	for n := range attempts(5) { // want error retryclaim
		if err = pay(o, fmt.Sprint(o.ID, "/", n)); err == nil { // want error stablekey
			break
		}
	}
	return err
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
