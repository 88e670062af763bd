// Each replica's ticker starts a workflow under a generated ID, and its activity keys the charge with that ID.
// expect: error stablekey, error consumerclaim
package temporalunnamed

import (
	"context"
	"log/slog"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/workflow"
)

func Run(ctx context.Context, c client.Client, customer string) {
	for range time.Tick(time.Hour) {
		options := client.StartWorkflowOptions{TaskQueue: "billing"}
		if _, err := c.ExecuteWorkflow(ctx, options, Collect, customer); err != nil {
			slog.Error("start", "err", err)
		}
	}
}

func Collect(ctx workflow.Context, customer string) error {
	return workflow.ExecuteActivity(ctx, Charge, customer).Get(ctx, nil)
}

func Charge(ctx context.Context, _ string) error {
	return bill(activity.GetInfo(ctx).WorkflowExecution.ID) // want error consumerclaim; error stablekey
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params)
	return err
}
