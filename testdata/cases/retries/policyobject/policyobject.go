// A home-made policy object counts and sleeps in its Next method, and the loop returns on success.
// expect: error missingkey, error retryclaim
package policyobject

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

type policy struct{ used, limit int }

func (p *policy) Next() bool {
	time.Sleep(time.Duration(p.used) * time.Second)
	p.used++
	return p.used <= p.limit
}

func Collect(o Order) error {
	p := &policy{limit: 3}
	for p.Next() {
		if pay(o) == nil { // want error retryclaim
			return nil
		}
	}
	return errors.New("out of attempts")
}

func pay(o Order) error {
	_, err := invoiceitem.New(&stripe.InvoiceItemParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
