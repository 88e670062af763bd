// A Temporal workflow records a new UUID on each pass of its own retry loop.
// expect: error stablekey, error retryclaim, any consumerclaim
package temporalsideeffectloop

import (
	"context"

	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"go.temporal.io/sdk/workflow"
)

func Collect(ctx workflow.Context) (err error) {
	for range 3 {
		var key string
		if err := workflow.SideEffect(ctx, func(workflow.Context) any { return uuid.NewString() }).Get(&key); err != nil {
			return err
		}
		if err = workflow.ExecuteActivity(ctx, Charge, key).Get(ctx, nil); err == nil { // want error retryclaim; error stablekey
			return nil
		}
	}
	return err
}

func Charge(_ context.Context, key string) error { return bill(key) } // want error consumerclaim

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params)
	return err
}
