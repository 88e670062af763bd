// The key is made only if the event's object has an ID, which is the same test as key != "".
// expect: warning consumerclaim
package assertedfield

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Handle(event stripe.Event) error {
	var key string
	if id, ok := event.Data.Object["id"].(string); ok {
		key = "bonus-" + id
	}
	return pay(event.GetObjectValue("customer"), key) // want warning consumerclaim
}

func pay(customer, key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(700), Currency: stripe.String("usd"), Customer: stripe.String(customer)}
	if key != "" {
		params.SetIdempotencyKey(key)
	}
	_, err := charge.New(params) // want payment(consumer: stable key)
	return err
}
