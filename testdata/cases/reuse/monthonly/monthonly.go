// The key is built anew on each pass, but from the month alone, so every customer gets the same one.
// expect: warning keyreuse
package monthonly

import (
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Renew(orders []Order) error {
	for _, o := range orders {
		if err := pay(o, "renewal-"+time.Now().Format("2006-01")); err != nil { // want warning keyreuse
			return err
		}
	}
	return nil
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
