// A helper returns a whole stripe.Params with the context and a fresh key, and the literal embeds it.
// expect: error stablekey
package sharedbase

import (
	"context"

	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/subscription"
)

func base(ctx context.Context) stripe.Params {
	return stripe.Params{Context: ctx, IdempotencyKey: stripe.String(uuid.NewString())}
}

func Subscribe(ctx context.Context, customerID string) error {
	_, err := subscription.New(&stripe.SubscriptionParams{Params: base(ctx), Customer: &customerID}) // want error stablekey
	return err
}
