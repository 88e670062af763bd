// Package proxied sends payments through a spend-cap proxy.
package proxied

import (
	"errors"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

// NewClient returns a client that can reach Stripe only through the proxy.
func NewClient(proxyURL, restrictedKey string) (*client.API, error) {
	if proxyURL == "" {
		return nil, errors.New("no spend-cap proxy is configured")
	}
	proxy := stripe.GetBackendWithConfig(stripe.APIBackend, &stripe.BackendConfig{
		URL: stripe.String(proxyURL),
	})
	return client.New(restrictedKey, &stripe.Backends{API: proxy, Connect: proxy, Uploads: proxy}), nil
}
