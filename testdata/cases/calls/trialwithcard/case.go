// Each sign-up makes a customer and subscribes. One has no trial on some paths, and the others have a customer
// who may have a card, so each repeat pays again.
// expect: error missingkey
package trialwithcard

import (
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/customer"
	"github.com/stripe/stripe-go/v76/paymentmethod"
	"github.com/stripe/stripe-go/v76/subscription"
)

func WithCard(w http.ResponseWriter, r *http.Request) {
	c, err := customer.New(&stripe.CustomerParams{PaymentMethod: stripe.String(r.FormValue("card"))})
	if err != nil {
		return
	}
	params := &stripe.SubscriptionParams{
		Customer:        stripe.String(c.ID),
		Items:           []*stripe.SubscriptionItemsParams{{Price: stripe.String("price_1")}},
		TrialPeriodDays: stripe.Int64(30),
	}
	subscription.New(params) // want error missingkey
}

func Attached(w http.ResponseWriter, r *http.Request) {
	c, err := customer.New(&stripe.CustomerParams{Email: stripe.String(r.FormValue("email"))})
	if err != nil {
		return
	}
	paymentmethod.Attach(r.FormValue("card"), &stripe.PaymentMethodAttachParams{Customer: stripe.String(c.ID)})
	params := &stripe.SubscriptionParams{
		Customer:        stripe.String(c.ID),
		Items:           []*stripe.SubscriptionItemsParams{{Price: stripe.String("price_1")}},
		TrialPeriodDays: stripe.Int64(30),
	}
	subscription.New(params) // want error missingkey
}

func Sometimes(w http.ResponseWriter, r *http.Request) {
	c, err := customer.New(&stripe.CustomerParams{Email: stripe.String(r.FormValue("email"))})
	if err != nil {
		return
	}
	params := &stripe.SubscriptionParams{
		Customer: stripe.String(c.ID),
		Items:    []*stripe.SubscriptionItemsParams{{Price: stripe.String("price_1")}},
	}
	if r.FormValue("trial") != "" {
		params.TrialPeriodDays = stripe.Int64(30)
	}
	subscription.New(params) // want error missingkey
}

func Returning(w http.ResponseWriter, r *http.Request) {
	c, err := customer.New(&stripe.CustomerParams{Email: stripe.String(r.FormValue("email"))})
	if err != nil {
		return
	}
	id := c.ID
	if known := r.FormValue("customer"); known != "" {
		id = known
	}
	params := &stripe.SubscriptionParams{
		Customer:        stripe.String(id),
		Items:           []*stripe.SubscriptionItemsParams{{Price: stripe.String("price_1")}},
		TrialPeriodDays: stripe.Int64(30),
	}
	subscription.New(params) // want error missingkey
}
