// Each replica's ticker starts the month's workflow under the same ID, and its activity keys the charge with it.
// expect: warning consumerclaim
package temporalnamed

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
		options := client.StartWorkflowOptions{ID: customer + time.Now().Format("2006-01"), TaskQueue: "billing"}
		if _, err := c.ExecuteWorkflow(ctx, options, Collect, customer); err != nil {
			slog.Error("start", "err", err)
		}
	}
}

func Collect(ctx workflow.Context, customer string) error {
	return workflow.ExecuteActivity(ctx, Charge, customer).Get(ctx, nil)
}

func Charge(ctx context.Context, _ string) error {
	return bill(activity.GetInfo(ctx).WorkflowExecution.ID) // want warning consumerclaim
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(consumer: stable key)
	return err
}
