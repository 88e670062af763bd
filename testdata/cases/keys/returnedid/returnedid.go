// The key is made from the ID of a subscription that Stripe returned. The random trace ID in that request's
// params does not pass into the answer.
// expect: quiet
package returnedid

import (
	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"github.com/stripe/stripe-go/v76/subscription"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func CancelWithFee(o Order, subscriptionID string) error {
	params := &stripe.SubscriptionParams{
		CancelAtPeriodEnd: stripe.Bool(true),
		Metadata:          map[string]string{"trace": uuid.NewString()},
	}
	sub, err := subscription.Update(subscriptionID, params)
	if err != nil {
		return err
	}
	return pay(o, "cancellation-fee-"+sub.ID)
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
