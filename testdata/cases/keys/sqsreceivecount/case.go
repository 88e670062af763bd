// The key has SQS's count of deliveries in it.
// expect: error stablekey, error consumerclaim
package sqsreceivecount

import (
	"context"

	"github.com/aws/aws-lambda-go/events"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Handle(_ context.Context, event events.SQSEvent) error {
	for _, record := range event.Records {
		if err := bill(record.Body + record.Attributes["ApproximateReceiveCount"]); err != nil { // want error consumerclaim; error stablekey
			return err
		}
	}
	return nil
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params)
	return err
}
