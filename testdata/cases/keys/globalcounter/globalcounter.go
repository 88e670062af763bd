// A package-level counter behind a mutex numbers the keys.
// expect: error stablekey
package globalcounter

import (
	"strconv"
	"sync"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

var (
	mu     sync.Mutex
	serial int
)

func next() int {
	mu.Lock()
	defer mu.Unlock()
	serial++
	return serial
}

func Collect(o Order) error {
	params := &stripe.InvoiceItemParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey(o.Customer + "-" + strconv.Itoa(next())) // want error stablekey
	_, err := invoiceitem.New(params)
	return err
}
