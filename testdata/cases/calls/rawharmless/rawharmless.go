// Two raw calls are retried: a GET on the path of charges, and a POST that creates a customer. Neither moves
// money.
// expect: quiet
package rawharmless

import (
	"net/http"

	"github.com/avast/retry-go/v4"
	"github.com/stripe/stripe-go/v76"
)

func Prepare(b stripe.Backend, secret, email string) error {
	return retry.Do(func() error {
		if err := b.Call(http.MethodGet, "/v1/charges", secret, &stripe.Params{}, &stripe.ChargeList{}); err != nil { // want no payment
			return err
		}
		return b.Call(http.MethodPost, "/v1/customers", secret, &stripe.CustomerParams{Email: &email}, &stripe.Customer{}) // want no payment
	})
}
