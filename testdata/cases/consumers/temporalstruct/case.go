// A struct's methods are registered as activities, and the one that pays is run with one attempt.
// expect: warning missingkey
package temporalstruct

import (
	"context"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"
)

type Activities struct{}

func (*Activities) Charge(_ context.Context, customer string) error { return billKeyless(customer) }

func Register(w worker.Worker) { w.RegisterActivity(&Activities{}) }

var once = workflow.ActivityOptions{RetryPolicy: &temporal.RetryPolicy{MaximumAttempts: 1}}

func Collect(ctx workflow.Context, customer string) error {

	var a *Activities
	return workflow.ExecuteActivity(workflow.WithActivityOptions(ctx, once), a.Charge, customer).Get(ctx, nil)
}

func billKeyless(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: stripe.String(customer)}) // want warning missingkey; payment(no scope: no key)
	return err
}
