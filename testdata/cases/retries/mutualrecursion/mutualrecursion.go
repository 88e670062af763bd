// Two functions call each other: one charges, and on failure the other waits and calls the first again.
// expect: error missingkey, error retryclaim
package mutualrecursion

import (
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(o Order, left int) error {
	if err := pay(o); err != nil { // want error retryclaim
		return again(o, left, err)
	}
	return nil
}

func again(o Order, left int, cause error) error {
	if left == 0 {
		return cause
	}
	time.Sleep(time.Second)
	return Collect(o, left-1)
}

func pay(o Order) error {
	_, err := invoiceitem.New(&stripe.InvoiceItemParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
