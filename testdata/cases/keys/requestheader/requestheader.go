// The key is the X-Request-Id header, which a proxy mints for each request.
// expect: error stablekey
package requestheader

import (
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Checkout(r *http.Request, o Order) error {
	return pay(o, "checkout-"+r.Header.Get("X-Request-Id")) // want error stablekey
}

func pay(o Order, key string) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params)
	return err
}
