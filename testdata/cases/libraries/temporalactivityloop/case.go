// A Temporal workflow runs an activity again in its own loop. Each pass is a new activity, with a new ID for a key.
// expect: error stablekey, error retryclaim, any consumerclaim
package temporalactivityloop

import (
	"context"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/workflow"
)

func Collect(ctx workflow.Context) (err error) {
	for range 3 {
		if err = workflow.ExecuteActivity(ctx, Charge).Get(ctx, nil); err == nil { // want error retryclaim
			return nil
		}
	}
	return err
}

func Charge(ctx context.Context) error {
	info := activity.GetInfo(ctx)
	return bill(info.WorkflowExecution.RunID + info.ActivityID) // want error consumerclaim; error stablekey
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params)
	return err
}
