// The gateway turns the error into a status, and the loop goes round for as long as the status says to try
// again.
// expect: error missingkey, error retryclaim
package statusdriven

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Status int

const (
	Paid Status = iota
	TryAgain
)

func Collect(o Order) {
	for status := TryAgain; status == TryAgain; {
		status = attempt(o) // want error retryclaim
	}
}

func attempt(o Order) Status {
	if _, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}); err != nil {
		return TryAgain
	}
	return Paid
}
