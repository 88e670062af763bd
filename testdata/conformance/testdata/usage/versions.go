package usage

import (
	"context"
	"net/http"

	"github.com/hibiken/asynq"
	stripe72 "github.com/stripe/stripe-go/v72"
	"github.com/stripe/stripe-go/v72/sub"
	"github.com/stripe/stripe-go/v86"
	"github.com/stripe/stripe-go/v86/rawrequest"
)

// want consumerclaim missingkey
func OldPackage(*asynq.Task) {
	_, _ = sub.New(&stripe72.SubscriptionParams{})
}

// want consumerclaim missingkey
func Service(ctx context.Context, c *stripe.Client, _ *asynq.Task) {
	_, _ = c.V1Transfers.Create(ctx, &stripe.TransferCreateParams{})
}

func WholeRefund(ctx context.Context, c *stripe.Client, _ *asynq.Task) {
	_, _ = c.V1Refunds.Create(ctx, &stripe.RefundCreateParams{})
}

// want consumerclaim
func MeterEvent(ctx context.Context, c *stripe.Client, t *asynq.Task) {
	_, _ = c.V2BillingMeterEvents.Create(ctx, &stripe.V2BillingMeterEventCreateParams{Identifier: stripe.String(string(t.Payload()))})
}

// want consumerclaim missingkey
func RawRequest(c rawrequest.Client, _ *asynq.Task) {
	_, _ = c.RawRequest(http.MethodPost, "/v1/payouts", "amount=500", nil)
}
