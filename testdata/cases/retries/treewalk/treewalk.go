// The recursion walks a tree of accounts and charges each once, with no key. It goes on after a success, not
// after a failure.
// expect: warning missingkey
package treewalk

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Account struct {
	Bill     Order
	Children []*Account
}

func Collect(a *Account) error {
	if err := pay(a.Bill); err != nil {
		return err
	}
	for _, child := range a.Children {
		if err := Collect(child); err != nil {
			return err
		}
	}
	return nil
}

func pay(o Order) error {
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
