// The clock comes through an interface and is cut to a day with time.DateOnly.
// expect: quiet
package injectedday

import (
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Clock interface{ Now() time.Time }

type wallClock struct{}

func (wallClock) Now() time.Time { return time.Now() }

type Biller struct{ clock Clock }

func NewBiller() *Biller { return &Biller{clock: wallClock{}} }

func (b *Biller) Collect(o Order) error {
	params := &stripe.InvoiceItemParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey(o.Customer + "/" + b.clock.Now().UTC().Format(time.DateOnly))
	_, err := invoiceitem.New(params) // want payment(no scope: stable key)
	return err
}
