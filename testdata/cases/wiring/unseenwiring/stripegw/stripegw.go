package stripegw

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"

	"cases.test/wiring/unseenwiring"
)

type Gateway struct{}

func (Gateway) Charge(o unseenwiring.Order) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey; warning missingkey (vet only)
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
