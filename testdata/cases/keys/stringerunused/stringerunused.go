// A String method adds the clock for the log. The key is formatted from the struct's field, so the method has
// no part in it.
// expect: quiet
package stringerunused

import (
	"fmt"
	"log"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type reference struct{ orderID string }

func (r reference) String() string { return fmt.Sprintf("%s at %d", r.orderID, time.Now().Unix()) }

func Collect(o Order) error {
	ref := reference{orderID: o.ID}
	log.Printf("charging %s", ref)
	return pay(o, fmt.Sprintf("charge-%s", ref.orderID))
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
