// The hour is finer than a day.
// expect: error stablekey
package hourofday

import (
	"fmt"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Pay(order string) error {
	now := time.Now()
	return bill(fmt.Sprint(order, now.YearDay(), now.Hour())) // want error stablekey
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params)
	return err
}
