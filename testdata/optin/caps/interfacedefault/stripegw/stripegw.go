package stripegw

import (
	"os"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

type Stripe struct{ api *client.API }

func New() *Stripe {
	return &Stripe{api: client.New(os.Getenv("STRIPE_RESTRICTED_KEY"), nil)} // want warning spendcap
}

func (s *Stripe) Charge(customer string, cents int64) error {
	_, err := s.api.Charges.New(&stripe.ChargeParams{ // want payment(no scope: no key)
		Amount:   stripe.Int64(cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
