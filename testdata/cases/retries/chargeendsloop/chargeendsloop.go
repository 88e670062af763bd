// The loop retries loading the order. Once that works the keyless charge is made and its outcome is returned,
// whatever it is.
// expect: warning missingkey
package chargeendsloop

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

func Collect(load func() (Order, error)) error {
	for range 5 {
		o, err := load()
		if err != nil {
			time.Sleep(time.Second)
			continue
		}
		return pay(o)
	}
	return errors.New("order not found")
}

func pay(o Order) error {
	_, err := invoiceitem.New(&stripe.InvoiceItemParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
