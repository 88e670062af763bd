// An errgroup charges different orders side by side, each once and with no key.
// expect: warning missingkey
package errgroupfanout

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"golang.org/x/sync/errgroup"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Collect(orders []Order) error {
	var g errgroup.Group
	g.SetLimit(4)
	for _, o := range orders {
		g.Go(func() error { return pay(o) })
	}
	return g.Wait()
}

func pay(o Order) error {
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
