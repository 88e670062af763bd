package stripegw

import (
	"os"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

type Stripe struct{ api *client.API }

func New(proxyURL string) *Stripe {
	proxy := stripe.GetBackendWithConfig(stripe.APIBackend, &stripe.BackendConfig{URL: stripe.String(proxyURL)})
	return &Stripe{api: client.New(os.Getenv("STRIPE_RESTRICTED_KEY"), &stripe.Backends{API: proxy})}
}

func (s *Stripe) Charge(customer string, cents int64) error {
	_, err := s.api.Charges.New(&stripe.ChargeParams{ // want payment(no scope: no key)
		Amount:   stripe.Int64(cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
