// The constructor stores time.Now in a field, and a method with no visible caller reads the clock through it.
// expect: error stablekey
package injectedclock

import (
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Biller struct{ now func() time.Time }

func NewBiller() *Biller { return &Biller{now: time.Now} }

func (b *Biller) Collect(o Order) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey(o.Customer + b.now().Format("20060102T1504")) // want error stablekey
	_, err := charge.New(params)
	return err
}
