// An inner loop retries each order and leaves by a labelled continue. The key holds the outer loop's index,
// which numbers items.
// expect: warning retryclaim
package labelledinner

import (
	"fmt"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(batch string, orders []Order) (failed []Order) {
next:
	for i, o := range orders {
		for range 3 {
			if pay(o, fmt.Sprint(batch, "/", i)) == nil { // want warning retryclaim
				continue next
			}
		}
		failed = append(failed, o)
	}
	return failed
}

func pay(o Order, key string) error {
	params := &stripe.InvoiceItemParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey(key)
	_, err := invoiceitem.New(params) // want payment(retry: stable key)
	return err
}
