// A Temporal workflow records a UUID with SideEffect and passes it to an activity as the key.
// expect: warning consumerclaim
package temporalsideeffect

import (
	"context"

	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"go.temporal.io/sdk/workflow"
)

func Collect(ctx workflow.Context) error {
	var key string
	if err := workflow.SideEffect(ctx, func(workflow.Context) any { return uuid.NewString() }).Get(&key); err != nil {
		return err
	}
	return workflow.ExecuteActivity(ctx, Charge, key).Get(ctx, nil)
}

func Charge(_ context.Context, key string) error { return bill(key) } // want warning consumerclaim

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(consumer: stable key)
	return err
}
