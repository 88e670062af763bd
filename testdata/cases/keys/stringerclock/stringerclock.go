// The key is formatted with %s, so fmt calls a String method that adds the clock.
// expect: error stablekey
package stringerclock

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

type reference struct{ orderID string }

func (r reference) String() string { return fmt.Sprintf("%s-%d", r.orderID, time.Now().Unix()) }

func Collect(o Order) error {
	return pay(o, fmt.Sprintf("charge-%s", reference{orderID: o.ID})) // want error stablekey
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
