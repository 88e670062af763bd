// Package broken retries a processor that makes its own key.
package broken

import (
	"context"
	"time"

	"github.com/cenkalti/backoff/v4"
	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76/client"

	"proof.test/billing"
)

// Collect tries the bill until Stripe answers.
func Collect(ctx context.Context, api *client.API, b billing.Bill) error {
	policy := backoff.WithMaxRetries(backoff.NewConstantBackOff(10*time.Millisecond), 3)
	return backoff.Retry(func() error { return process(ctx, api, b) }, policy)
}

func process(ctx context.Context, api *client.API, b billing.Bill) error {
	params := b.Params(ctx)
	params.SetIdempotencyKey(uuid.NewString())
	_, err := api.PaymentIntents.New(params)
	return err
}
