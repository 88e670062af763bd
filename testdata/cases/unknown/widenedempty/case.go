// Package widenedempty reads its key through a type that leads back to itself, so every
// value of the type stands in. One of them has no key, which must not pass in silence.
//
// expect: warning stablekey
package widenedempty

import (
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Payment struct{ Key string }

type Order struct {
	Parent  *Order
	Payment *Payment
}

func pay(o *Order) {
	params := &stripe.ChargeParams{}
	params.SetIdempotencyKey(o.Parent.Payment.Key)
	charge.New(params) // want warning stablekey; payment(request: unknown key, unknown)
}

func Keyed(_ http.ResponseWriter, r *http.Request) {
	pay(&Order{Parent: &Order{Payment: &Payment{Key: r.FormValue("id")}}})
}

func Keyless(http.ResponseWriter, *http.Request) {
	pay(&Order{Parent: &Order{Payment: &Payment{}}})
}
