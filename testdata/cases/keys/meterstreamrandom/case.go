// Each event of a batch for the v2 meter event stream gets a random Identifier, which is its key.
// expect: error stablekey
package meterstreamrandom

import (
	"context"

	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v82"
)

func Report(ctx context.Context, sc *stripe.Client, customers []string) error {
	params := &stripe.V2BillingMeterEventStreamCreateParams{}
	for _, customer := range customers {
		params.Events = append(params.Events, &stripe.V2BillingMeterEventStreamCreateEventParams{ // want error stablekey
			EventName:  stripe.String("tokens"),
			Identifier: stripe.String(uuid.NewString()),
			Payload:    map[string]string{"stripe_customer_id": customer, "value": "1"},
		})
	}
	return sc.V2BillingMeterEventStreams.Create(ctx, params)
}
