// The client talks straight to Stripe with the unrestricted key, but a new customer and an unconfirmed
// PaymentIntent move no money.
// expect: quiet
package nomoney

import (
	"os"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/client"
)

func Open(email string, cents int64) (*stripe.PaymentIntent, error) {
	api := client.New(os.Getenv("STRIPE_SECRET_KEY"), nil)
	customer, err := api.Customers.New(&stripe.CustomerParams{Email: stripe.String(email)})
	if err != nil {
		return nil, err
	}
	return api.PaymentIntents.New(&stripe.PaymentIntentParams{ // want no payment
		Amount:   stripe.Int64(cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer.ID),
	})
}
