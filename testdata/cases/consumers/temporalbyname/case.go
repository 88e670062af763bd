// One workflow runs the activity once, and another runs it by name with the default policy.
// expect: error missingkey, error consumerclaim
package temporalbyname

import (
	"context"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"
)

func Register(w worker.Worker) { w.RegisterActivity(Charge) }

func Once(ctx workflow.Context) error {
	ctx = workflow.WithRetryPolicy(ctx, temporal.RetryPolicy{MaximumAttempts: 1})
	return workflow.ExecuteActivity(ctx, Charge, "cus_1").Get(ctx, nil)
}

func Again(ctx workflow.Context) error {
	return workflow.ExecuteActivity(ctx, "Charge", "cus_2").Get(ctx, nil)
}

func Charge(_ context.Context, customer string) error { return billKeyless(customer) } // want error consumerclaim

func billKeyless(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: stripe.String(customer)}) // want error missingkey
	return err
}
