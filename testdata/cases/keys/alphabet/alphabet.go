// Each character of the suffix comes from a constant alphabet, but at a random index.
// expect: error stablekey
package alphabet

import (
	"math/rand/v2"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

const alphabet = "abcdefghijklmnopqrstuvwxyz0123456789"

func token(n int) string {
	b := make([]byte, n)
	for i := range b {
		b[i] = alphabet[rand.IntN(len(alphabet))]
	}
	return string(b)
}

func Collect(o Order) error { return pay(o, o.ID+"-"+token(12)) } // want error stablekey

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
