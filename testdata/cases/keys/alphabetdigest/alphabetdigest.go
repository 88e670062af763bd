// The characters come from an alphabet, at indexes that a hash of the order's ID picks.
// expect: quiet
package alphabetdigest

import (
	"crypto/sha256"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

const alphabet = "abcdefghijklmnopqrstuvwxyz234567"

func token(id string) string {
	sum := sha256.Sum256([]byte(id))
	b := make([]byte, len(sum))
	for i := range b {
		b[i] = alphabet[int(sum[i])%len(alphabet)]
	}
	return string(b)
}

func Collect(o Order) error { return pay(o, "order-"+token(o.ID)) }

func pay(o Order, key string) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(no scope: stable key)
	return err
}
