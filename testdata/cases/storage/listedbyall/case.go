// A consumer looks for its refund with the iterator that stripe-go's lists hand out since v84.
// expect: quiet
package listedbyall

import (
	"context"

	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/stripe/stripe-go/v86"
)

func Handle(ctx context.Context, sc *stripe.Client, d amqp.Delivery) error {
	intent := string(d.Body)
	for found, err := range sc.V1Refunds.List(ctx, &stripe.RefundListParams{PaymentIntent: &intent}).All(ctx) {
		if err != nil {
			return err
		}
		if found.Metadata["reason"] == "late" {
			return nil
		}
	}
	params := &stripe.RefundCreateParams{PaymentIntent: &intent, Amount: stripe.Int64(500)}
	params.AddMetadata("reason", "late")
	params.SetIdempotencyKey("late-" + intent)
	_, err := sc.V1Refunds.Create(ctx, params) // want payment(consumer: stable key, prior check)
	return err
}
