// A registered Temporal activity is only ever run with one attempt, so it is no consumer.
// expect: warning missingkey
package temporaloncelisted

import (
	"context"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"
)

func Register(w worker.Worker) {
	w.RegisterWorkflow(Collect)
	w.RegisterActivity(Charge)
}

func Collect(ctx workflow.Context, customer string) error {
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{RetryPolicy: &temporal.RetryPolicy{MaximumAttempts: 1}})
	return workflow.ExecuteActivity(ctx, Charge, customer).Get(ctx, nil)
}

func Charge(ctx context.Context, customer string) error {
	activity.GetLogger(ctx).Info("charging")
	return billKeyless(customer)
}

func billKeyless(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: stripe.String(customer)}) // want warning missingkey; payment(no scope: no key)
	return err
}
