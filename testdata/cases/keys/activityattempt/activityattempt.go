// A Temporal activity puts its attempt number in the key.
// expect: error stablekey, error consumerclaim
package activityattempt

import (
	"context"
	"fmt"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
	"go.temporal.io/sdk/activity"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(ctx context.Context, o Order) error {
	info := activity.GetInfo(ctx)
	return pay(o, fmt.Sprint(info.WorkflowExecution.ID, "/", info.Attempt)) // want error consumerclaim; error stablekey
}

func pay(o Order, key string) error {
	params := &stripe.PaymentIntentParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(true),
	}
	params.SetIdempotencyKey(key)
	_, err := paymentintent.New(params)
	return err
}
