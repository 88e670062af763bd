// A five-minute window is finer than a day: a repeat just after its edge has another key.
// expect: error stablekey
package truncatewindow

import (
	"fmt"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(o Order) error {
	window := time.Now().Truncate(5 * time.Minute)
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey(fmt.Sprint(o.Customer, window.Unix())) // want error stablekey
	_, err := charge.New(params)
	return err
}
