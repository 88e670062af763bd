// Package lookup collects each bill once with no database, by asking Stripe
// first. It uses stripe.Client, which stripe-go has had since v82.1.
package lookup

import (
	"context"
	"encoding/json"

	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/stripe/stripe-go/v86"

	"proof.test/billing"
)

// Handle collects the bill in a message.
func Handle(ctx context.Context, sc *stripe.Client, d amqp.Delivery) error {
	var b billing.Bill
	if err := json.Unmarshal(d.Body, &b); err != nil {
		return d.Reject(false)
	}
	if err := collect(ctx, sc, b); err != nil {
		return err
	}
	return d.Ack(false)
}

// collect charges the bill, unless Stripe already has an intent for it.
func collect(ctx context.Context, sc *stripe.Client, b billing.Bill) error {
	earlier := sc.V1PaymentIntents.List(ctx, &stripe.PaymentIntentListParams{Customer: stripe.String(b.Customer)})
	for intent, err := range earlier.All(ctx) {
		if err != nil {
			return err // an earlier run may have paid
		}
		if intent.Metadata["reference"] == b.Reference {
			return nil
		}
	}
	return send(ctx, sc, b)
}

func send(ctx context.Context, sc *stripe.Client, b billing.Bill) error {
	params := &stripe.PaymentIntentCreateParams{
		Amount:        stripe.Int64(b.Cents),
		Currency:      stripe.String("usd"),
		Customer:      stripe.String(b.Customer),
		PaymentMethod: stripe.String(b.Card),
		Confirm:       stripe.Bool(true),
		OffSession:    stripe.Bool(true),
		Metadata:      map[string]string{"reference": b.Reference},
	}
	params.SetIdempotencyKey(b.Key())
	_, err := sc.V1PaymentIntents.Create(ctx, params)
	return err
}
