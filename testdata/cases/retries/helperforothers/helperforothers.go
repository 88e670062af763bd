// A retry helper and a timing helper have the same signature. The keyless charge goes through the timing one,
// and only the receipt is retried.
// expect: warning missingkey
package helperforothers

import (
	"log"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(o Order, sendReceipt func(Order) error) error {
	if err := timed(func() error { return pay(o) }); err != nil {
		return err
	}
	return retried(func() error { return sendReceipt(o) })
}

func timed(f func() error) error {
	defer func(start time.Time) { log.Print(time.Since(start)) }(time.Now())
	return f()
}

func retried(f func() error) (err error) {
	for range 3 {
		if err = timed(f); err == nil {
			break
		}
	}
	return err
}

func pay(o Order) error {
	_, err := invoiceitem.New(&stripe.InvoiceItemParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
