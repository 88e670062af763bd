// A schedule that is made from phases starts a subscription of its own each time.
// expect: error missingkey, error consumerclaim
package schedulefromphases

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/subscriptionschedule"
)

func Handle(event stripe.Event) error {
	_, err := subscriptionschedule.New(&stripe.SubscriptionScheduleParams{ // want error consumerclaim; error missingkey
		Customer: stripe.String(event.GetObjectValue("customer")),
		Phases:   []*stripe.SubscriptionSchedulePhaseParams{{Iterations: stripe.Int64(12)}},
	})
	return err
}
