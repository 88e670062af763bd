// One key is handed to two helpers, which send it to two endpoints one after the other.
// expect: warning keyreuse
package twohelpers

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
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
	return share(seller, o.Cents*9/10, key) // want warning keyreuse
}

func share(seller string, cents int64, key string) error {
	params := &stripe.TransferParams{Amount: &cents, Currency: stripe.String("usd"), Destination: &seller}
	params.SetIdempotencyKey(key)
	_, err := transfer.New(params) // want payment(no scope: stable key)
	return err
}

func pay(o Order, key string) error {
	params := &stripe.PaymentIntentParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(true),
	}
	params.SetIdempotencyKey(key)
	_, err := paymentintent.New(params) // want payment(no scope: stable key)
	return err
}
