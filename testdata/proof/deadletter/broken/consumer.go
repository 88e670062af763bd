// Package broken has a stable key and no claim. A message that fails three
// times is parked, and may be replayed after Stripe has forgotten the key.
package broken

import (
	"context"
	"encoding/json"

	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/stripe/stripe-go/v76/client"

	"proof.test/billing"
)

// Handle tries the bill three times, and then dead-letters it.
func Handle(ctx context.Context, api *client.API, d amqp.Delivery) error {
	var b billing.Bill
	if err := json.Unmarshal(d.Body, &b); err != nil {
		return d.Reject(false)
	}
	params := b.Params(ctx)
	params.SetIdempotencyKey(b.Key())
	for range 3 {
		if _, err := api.PaymentIntents.New(params); err == nil {
			return d.Ack(false)
		}
	}
	return d.Reject(false)
}
