// The loop continues on the errors that a predicate calls transient, and returns on everything else, success
// included.
// expect: error missingkey, error retryclaim
package transientonly

import (
	"errors"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(o Order) error {
	for {
		err := pay(o) // want error retryclaim
		if transient(err) {
			time.Sleep(time.Second)
			continue
		}
		return err
	}
}

func transient(err error) bool {
	var failure *stripe.Error
	return errors.As(err, &failure) && failure.HTTPStatusCode >= 500
}

func pay(o Order) error {
	_, err := invoiceitem.New(&stripe.InvoiceItemParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
