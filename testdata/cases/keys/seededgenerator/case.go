// A generator that outlives the call moves on, whatever its seed.
// expect: error stablekey
package seededgenerator

import (
	"fmt"
	mathrand "math/rand/v2"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

var source = mathrand.New(mathrand.NewPCG(1, 2))

func Pay(order string) error { return bill(fmt.Sprint(order, source.IntN(1000))) } // want error stablekey

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params)
	return err
}
