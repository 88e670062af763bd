// The outcome travels in a result struct, and the loop stops when its OK field is true.
// expect: error missingkey, error retryclaim
package resultstruct

import (
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Result struct {
	OK     bool
	Reason string
}

func Collect(o Order) (r Result) {
	for range 4 {
		if r = attempt(o); r.OK { // want error retryclaim
			break
		}
		time.Sleep(time.Second)
	}
	return r
}

func attempt(o Order) Result {
	if _, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}); err != nil {
		return Result{Reason: err.Error()}
	}
	return Result{OK: true}
}
