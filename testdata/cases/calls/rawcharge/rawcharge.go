// The charge is posted through a raw backend with a constant path. The argument named key is the API secret,
// not an idempotency key.
// expect: error missingkey, error retryclaim
package rawcharge

import (
	"net/http"

	"github.com/avast/retry-go/v4"
	"github.com/stripe/stripe-go/v76"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

const chargesPath = "/v1/charges"

func Collect(b stripe.Backend, key string, o Order) error {
	return retry.Do(func() error {
		return b.Call(http.MethodPost, chargesPath, key, &stripe.ChargeParams{ // want error missingkey; error retryclaim
			Amount:   stripe.Int64(o.Cents),
			Currency: stripe.String("usd"),
			Customer: stripe.String(o.Customer),
		}, &stripe.Charge{})
	})
}
