// The constants are only a prefix and a version, joined to the order's ID by a helper.
// expect: quiet
package constantprefix

import (
	"strings"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

const version = "v2"

func key(parts ...string) string { return strings.Join(parts, ":") }

func LateFee(o Order) error { return pay(o, key("late-fee", version, o.ID)) }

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
