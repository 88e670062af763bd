// Each attempt runs in a goroutine and reports over a channel. After a timeout the loop starts another while
// the first may still succeed.
// expect: error missingkey, error retryclaim
package goroutinetimeout

import (
	"errors"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(o Order) error {
	for range 3 {
		done := make(chan error, 1)
		go func() { done <- pay(o) }() // want error retryclaim
		select {
		case err := <-done:
			if err == nil {
				return nil
			}
		case <-time.After(10 * time.Second):
		}
	}
	return errors.New("out of attempts")
}

func pay(o Order) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
