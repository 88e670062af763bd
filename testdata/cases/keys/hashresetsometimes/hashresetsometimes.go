// One hash makes a random trace ID and then the key. It is reset only when the trace is logged, so on the
// other path the random bytes stay in.
// expect: error stablekey
package hashresetsometimes

import (
	"crypto/sha256"
	"encoding/hex"
	"log"

	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(o Order, verbose bool) error {
	h := sha256.New()
	h.Write([]byte(uuid.NewString()))
	if verbose {
		log.Printf("trace %x", h.Sum(nil))
		h.Reset()
	}
	h.Write([]byte(o.ID))
	return pay(o, hex.EncodeToString(h.Sum(nil))) // want error stablekey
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
