// The consumer stops if Stripe has such a charge that has not been refunded.
// expect: quiet
package listedunrefunded

import (
	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func find(c string) (*stripe.Charge, error) {
	it := charge.List(&stripe.ChargeListParams{Customer: &c})
	for it.Next() {
		if ch := it.Charge(); !ch.Refunded && ch.Amount == 900 {
			return ch, nil
		}
	}
	return nil, it.Err()
}

func Handle(d amqp.Delivery) error {
	id := string(d.Body)
	ch, err := find(id)
	if err != nil {
		return err
	}
	if ch != nil && !ch.Refunded {
		return nil
	}
	return payOnce(d.UserId, id)
}

func payOnce(customer, key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Customer: &customer}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(consumer: stable key, prior check)
	return err
}
