// The key is stable, but each attempt writes its number into the metadata, so Stripe refuses the second.
// expect: warning keyreuse, warning retryclaim
package attemptinmetadata

import (
	"strconv"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(o Order) (err error) {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	for attempt := range 3 {
		params.AddMetadata("attempt", strconv.Itoa(attempt)) // want warning keyreuse
		if _, err = charge.New(params); err == nil {         // want warning retryclaim; payment(retry: stable key)
			break
		}
	}
	return err
}
