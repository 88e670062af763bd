// The key is the ID of a Lambda invocation.
// expect: error stablekey, error consumerclaim
package lambdarequest

import (
	"context"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-lambda-go/lambdacontext"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Handle(ctx context.Context, _ events.SNSEvent) error {
	invocation, _ := lambdacontext.FromContext(ctx)
	return bill(invocation.AwsRequestID) // want error consumerclaim; error stablekey
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params)
	return err
}
