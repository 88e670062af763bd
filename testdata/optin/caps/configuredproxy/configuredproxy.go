// The proxy's URL and a restricted key come from the configuration. The unrestricted key lies beside them in the
// same struct, and is not used to pay.
// expect: quiet
package configuredproxy

import (
	"os"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

type Config struct{ ProxyURL, PaymentKey, AdminKey string }

func load() Config {
	return Config{
		ProxyURL:   os.Getenv("PAYMENT_PROXY_URL"),
		PaymentKey: os.Getenv("STRIPE_RESTRICTED_KEY"),
		AdminKey:   os.Getenv("STRIPE_SECRET_KEY"),
	}
}

func connect(cfg Config) *client.API {
	return client.New(cfg.PaymentKey, stripe.NewBackendsWithConfig(&stripe.BackendConfig{URL: &cfg.ProxyURL}))
}

func Collect(params *stripe.ChargeParams) error {
	api := connect(load())
	_, err := api.Charges.New(params) // want payment(no scope: stable key)
	return err
}
