// The key is a struct with a String method, and the method adds a random draw.
// expect: error stablekey
package stringer

import (
	"fmt"
	"math/rand/v2"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Key struct{ OrderID string }

func (k Key) String() string { return fmt.Sprintf("%s-%04d", k.OrderID, rand.IntN(10000)) }

func Collect(o Order) error { return send(o, Key{OrderID: o.ID}) }

func send(o Order, key fmt.Stringer) error {
	params := &stripe.InvoiceItemParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey(key.String()) // want error stablekey
	_, err := invoiceitem.New(params)
	return err
}
