// The first ten characters of an RFC 3339 time are the date, so the slice cuts the clock to a day.
// expect: quiet
package sliceddate

import (
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(o Order) error {
	day := time.Now().Format(time.RFC3339)[:10]
	return pay(o, o.ID+"-"+day)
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
