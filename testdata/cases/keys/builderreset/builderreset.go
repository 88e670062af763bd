// One builder makes a random trace ID and then the key. It is reset between the two.
// expect: quiet
package builderreset

import (
	"log"
	"strings"

	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(o Order) error {
	var b strings.Builder
	b.WriteString("trace-")
	b.WriteString(uuid.NewString())
	log.Print(b.String())

	b.Reset()
	b.WriteString("order-")
	b.WriteString(o.ID)
	return pay(o, b.String())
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
