// A subscription can have only one schedule, so Stripe refuses a second one made from it.
// expect: quiet
package schedulefromsubscription

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/subscriptionschedule"
)

func Handle(event stripe.Event) error {
	_, err := subscriptionschedule.New(&stripe.SubscriptionScheduleParams{FromSubscription: stripe.String(event.GetObjectValue("id"))}) // want no payment
	return err
}
