// A method notes success in a flag of its receiver and returns nothing. The loop goes round until that flag is
// set.
// expect: error missingkey, error retryclaim
package doneflag

import (
	"log"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type collection struct {
	customer string
	done     bool
}

func (c *collection) try() {
	if err := pay(c.customer); err != nil {
		log.Print(err)
		return
	}
	c.done = true
}

func Collect(customer string) {
	c := &collection{customer: customer}
	for !c.done {
		c.try() // want error retryclaim
	}
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
