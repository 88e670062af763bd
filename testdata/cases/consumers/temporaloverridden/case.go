// Later options replace the ones that allowed one attempt.
// expect: error missingkey, error consumerclaim
package temporaloverridden

import (
	"context"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"
)

func Collect(ctx workflow.Context, customer string) error {
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{RetryPolicy: &temporal.RetryPolicy{MaximumAttempts: 1}})
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{StartToCloseTimeout: time.Minute})
	return workflow.ExecuteActivity(ctx, Charge, customer).Get(ctx, nil)
}

func Charge(_ context.Context, customer string) error { return billKeyless(customer) } // want error consumerclaim

func billKeyless(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: stripe.String(customer)}) // want error missingkey
	return err
}
