// A batch is sent to the v2 meter event stream until it is accepted. Each event has a stable Identifier, which
// is its key.
// expect: warning retryclaim
package meterstream

import (
	"context"

	"github.com/stripe/stripe-go/v82"
)

func Report(ctx context.Context, sc *stripe.Client, usageID, customer string) (err error) {
	params := &stripe.V2BillingMeterEventStreamCreateParams{
		Events: []*stripe.V2BillingMeterEventStreamCreateEventParams{{
			EventName:  stripe.String("tokens"),
			Identifier: stripe.String(usageID),
			Payload:    map[string]string{"stripe_customer_id": customer, "value": "1"},
		}},
	}
	for range 3 {
		if err = sc.V2BillingMeterEventStreams.Create(ctx, params); err == nil { // want warning retryclaim; payment(retry: stable key)
			break
		}
	}
	return err
}
