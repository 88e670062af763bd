// A library's bag of values holds a random trace ID beside the order. Only the order is read for the key.
// expect: quiet
package valuebag

import (
	"net/textproto"

	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Checkout(customer, order string) error {
	bag := textproto.MIMEHeader{}
	bag.Add("trace", uuid.NewString())
	bag.Add("order", order)
	return pay(customer, "order-"+lookUp(bag, "order"))
}

func lookUp(bag textproto.MIMEHeader, name string) string { return bag.Get(name) }

func pay(customer, key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(700), Currency: stripe.String("usd"), Customer: stripe.String(customer)}
	if key != "" {
		params.SetIdempotencyKey(key)
	}
	_, err := charge.New(params) // want payment(no scope: stable key)
	return err
}
