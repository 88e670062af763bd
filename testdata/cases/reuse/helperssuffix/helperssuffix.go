// One base key is handed to two helpers, and the second adds a suffix of its own.
// expect: quiet
package helperssuffix

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
	"github.com/stripe/stripe-go/v76/transfer"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Sell(o Order, seller string) error {
	key := "sale-" + o.ID
	if err := pay(o, key); err != nil {
		return err
	}
	return share(seller, o.Cents*9/10, key)
}

func share(seller string, cents int64, key string) error {
	params := &stripe.TransferParams{Amount: &cents, Currency: stripe.String("usd"), Destination: &seller}
	params.SetIdempotencyKey(key + "/share")
	_, err := transfer.New(params) // want payment(no scope: stable key)
	return err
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
