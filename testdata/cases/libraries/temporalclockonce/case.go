// A Temporal workflow reads its clock once, before its own retry loop. History gives each replay the same time.
// expect: warning retryclaim, warning consumerclaim
package temporalclockonce

import (
	"context"
	"fmt"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"go.temporal.io/sdk/workflow"
)

func Collect(ctx workflow.Context, order string) (err error) {
	key := fmt.Sprint(order, "-", workflow.Now(ctx).UnixNano())
	for range 3 {
		if err = workflow.ExecuteActivity(ctx, Charge, key).Get(ctx, nil); err == nil { // want warning retryclaim
			return nil
		}
	}
	return err
}

func Charge(_ context.Context, key string) error { return bill(key) } // want warning consumerclaim

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(consumer, retry: stable key)
	return err
}
