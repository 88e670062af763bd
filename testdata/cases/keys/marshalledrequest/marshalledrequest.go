// The key is a hash of a whole request as JSON, and one field of that request is the time.
// expect: error stablekey
package marshalledrequest

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type request struct {
	Order Order
	Sent  time.Time
}

func Collect(o Order) error {
	body, err := json.Marshal(request{Order: o, Sent: time.Now()})
	if err != nil {
		return err
	}
	sum := sha256.Sum256(body)
	return pay(o, base64.RawURLEncoding.EncodeToString(sum[:])) // want error stablekey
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
