// The key holds the time since the process started.
// expect: error stablekey
package uptime

import (
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

var started = time.Now()

func Collect(o Order) error {
	params := &stripe.InvoiceItemParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey(o.ID + "@" + time.Since(started).String()) // want error stablekey
	_, err := invoiceitem.New(params)
	return err
}
