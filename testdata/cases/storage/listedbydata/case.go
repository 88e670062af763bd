// A consumer looks for its refund in the first page of a list.
// expect: quiet
package listedbydata

import (
	"context"

	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/stripe/stripe-go/v86"
)

func Handle(ctx context.Context, sc *stripe.Client, d amqp.Delivery) error {
	intent := string(d.Body)
	list := sc.V1Refunds.List(ctx, &stripe.RefundListParams{PaymentIntent: &intent})
	if err := list.Err(); err != nil {
		return err
	}
	if len(list.Data()) > 0 {
		return nil
	}
	params := &stripe.RefundCreateParams{PaymentIntent: &intent, Amount: stripe.Int64(500)}
	params.SetIdempotencyKey("late-" + intent)
	_, err := sc.V1Refunds.Create(ctx, params) // want payment(consumer: stable key, prior check)
	return err
}
