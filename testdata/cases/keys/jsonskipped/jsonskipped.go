// The key is a hash of a request as JSON. The field that holds the time is tagged json:"-", so it is left out.
// expect: quiet
package jsonskipped

import (
	"crypto/sha256"
	"encoding/hex"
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
	Order    Order     `json:"order"`
	Received time.Time `json:"-"`
}

func Collect(o Order) error {
	body, err := json.Marshal(request{Order: o, Received: time.Now()})
	if err != nil {
		return err
	}
	sum := sha256.Sum256(body)
	return pay(o, hex.EncodeToString(sum[:]))
}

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
