// A range-over-func iterator yields different orders, and the body stops at the first failure. The index in
// the key numbers items.
// expect: quiet
package iteratoritems

import (
	"fmt"
	"iter"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func chargeable(orders []Order) iter.Seq2[int, Order] {
	return func(yield func(int, Order) bool) {
		for i, o := range orders {
			if o.Cents > 0 && !yield(i, o) {
				return
			}
		}
	}
}

func Collect(batch string, orders []Order) error {
	for i, o := range chargeable(orders) {
		if err := pay(o, fmt.Sprint(batch, "/", i)); err != nil {
			return err
		}
	}
	return nil
}

func pay(o Order, key string) error {
	params := &stripe.InvoiceItemParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey(key)
	_, err := invoiceitem.New(params) // want payment(no scope: stable key)
	return err
}
