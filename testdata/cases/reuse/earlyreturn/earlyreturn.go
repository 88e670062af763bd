// One key serves two endpoints, but the first branch returns, so no path reaches both.
// expect: quiet
package earlyreturn

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
	"github.com/stripe/stripe-go/v76/refund"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Adjust(o Order, chargeID string) error {
	key := "adjustment-" + o.ID
	if o.Cents < 0 {
		params := &stripe.RefundParams{Charge: &chargeID, Amount: stripe.Int64(-o.Cents)}
		params.SetIdempotencyKey(key)
		_, err := refund.New(params) // want payment(no scope: stable key)
		return err
	}
	return pay(o, key)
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
