// stripe.NewClient with no options talks straight to Stripe.
// expect: warning spendcap
package main

import (
	"context"
	"log"
	"os"

	"github.com/stripe/stripe-go/v82"
)

func Collect(ctx context.Context, customer string, cents int64) error {
	sc := stripe.NewClient(os.Getenv("STRIPE_RESTRICTED_KEY"))                   // want warning spendcap
	_, err := sc.V1PaymentIntents.Create(ctx, &stripe.PaymentIntentCreateParams{ // want payment(no scope: no key)
		Amount:   stripe.Int64(cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
		Confirm:  stripe.Bool(true),
	})
	return err
}

func main() {
	if err := Collect(context.Background(), os.Args[1], 500); err != nil {
		log.Fatal(err)
	}
}
