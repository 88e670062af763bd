// Each replica's ticker starts a workflow under a random ID with its own clock, which becomes the key.
// expect: error stablekey, error consumerclaim
package temporalclockargument

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/workflow"
)

func Run(ctx context.Context, c client.Client) {
	for now := range time.Tick(time.Hour) {
		_, _ = c.ExecuteWorkflow(ctx, client.StartWorkflowOptions{ID: uuid.NewString()}, Collect, now.String())
	}
}

func Collect(ctx workflow.Context, run string) error {
	return workflow.ExecuteActivity(ctx, Charge, run).Get(ctx, nil) // want error stablekey
}

func Charge(_ context.Context, run string) error { return bill(run) } // want error consumerclaim

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params)
	return err
}
