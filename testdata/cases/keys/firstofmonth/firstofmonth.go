// The period is rebuilt with time.Date from the clock's year and month, so even its Unix seconds are the same
// all month.
// expect: quiet
package firstofmonth

import (
	"fmt"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/paymentintent"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func periodStart(t time.Time) time.Time {
	year, month, _ := t.Date()
	return time.Date(year, month, 1, 0, 0, 0, 0, time.UTC)
}

func Renew(o Order) error {
	params := &stripe.PaymentIntentParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
		Confirm:  stripe.Bool(true),
	}
	params.SetIdempotencyKey(fmt.Sprintf("%s/%d", o.Customer, periodStart(time.Now()).Unix()))
	_, err := paymentintent.New(params) // want payment(no scope: stable key)
	return err
}
