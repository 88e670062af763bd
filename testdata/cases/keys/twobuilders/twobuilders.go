// One builder type makes both a log line that holds the clock and a key that does not. The two values never
// meet.
// expect: quiet
package twobuilders

import (
	"fmt"
	"log"
	"strings"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type joiner struct{ parts []string }

func (j *joiner) with(part any) *joiner {
	j.parts = append(j.parts, fmt.Sprint(part))
	return j
}

func (j *joiner) String() string { return strings.Join(j.parts, ":") }

func Checkout(o Order) error {
	log.Print(new(joiner).with(o.ID).with(time.Now()))
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey(new(joiner).with("order").with(o.ID).String())
	_, err := charge.New(params) // want payment(no scope: stable key)
	return err
}
