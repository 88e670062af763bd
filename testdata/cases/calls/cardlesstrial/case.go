// A sign-up starts a trial for a customer that it has just made with no payment method.
// A repeat has nothing to charge yet, so the missing key is a warning.
// expect: warning missingkey
package cardlesstrial

import (
	"net/http"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/customer"
	"github.com/stripe/stripe-go/v76/subscription"
)

func SignUp(w http.ResponseWriter, r *http.Request) {
	c, err := customer.New(&stripe.CustomerParams{Email: stripe.String(r.FormValue("email"))})
	if err != nil {
		return
	}
	params := &stripe.SubscriptionParams{
		Customer:        stripe.String(c.ID),
		Items:           []*stripe.SubscriptionItemsParams{{Price: stripe.String("price_1")}},
		TrialPeriodDays: stripe.Int64(30),
	}
	subscription.New(params) // want warning missingkey; payment(request: no key)
}

func SignUpByHelper(w http.ResponseWriter, r *http.Request) {
	id, err := register(r.FormValue("email"))
	if err != nil {
		return
	}
	subscription.New(&stripe.SubscriptionParams{Customer: stripe.String(id), TrialEnd: stripe.Int64(1900000000)}) // want warning missingkey; payment(request: no key)
}

func register(email string) (string, error) {
	c, err := customer.New(&stripe.CustomerParams{Email: stripe.String(email)})
	if err != nil {
		return "", err
	}
	return c.ID, nil
}
