// The timer fires once and is never armed again, so the keyless charge is on no schedule.
// expect: warning missingkey
package oneshot

import (
	"log"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func CollectLater(o Order) *time.Timer {
	return time.AfterFunc(15*time.Minute, func() {
		if err := pay(o); err != nil {
			log.Print(err)
		}
	})
}

func pay(o Order) error {
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
