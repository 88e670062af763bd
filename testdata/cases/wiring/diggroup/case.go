// A consumer hands each message to every member of a dig value group, and one of them charges with no key.
// expect: error missingkey, error consumerclaim
package diggroup

import (
	"context"
	"errors"
	"log"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"go.uber.org/dig"
)

type members struct {
	dig.In
	Gateways []Gateway `group:"gateways"`
}

func Run(ctx context.Context, r *kafka.Reader) error {
	c := dig.New()
	return errors.Join(
		c.Provide(func() Gateway { return newDryRun() }, dig.Group("gateways")),
		c.Provide(func() Gateway { return newCards() }, dig.Group("gateways")),
		c.Invoke(func(m members) error {
			return consume(ctx, r, func(customer string) (err error) { // want error consumerclaim
				for _, g := range m.Gateways {
					err = errors.Join(err, g.Charge(customer))
				}
				return err
			})
		}),
	)
}

func consume(ctx context.Context, r *kafka.Reader, handle func(customer string) error) error {
	for {
		msg, err := r.FetchMessage(ctx)
		if err != nil {
			return err
		}
		if err := handle(string(msg.Key)); err != nil {
			return err
		}
		if err := r.CommitMessages(ctx, msg); err != nil {
			return err
		}
	}
}

type dryRun struct{}

func newDryRun() *dryRun { return &dryRun{} }

func (*dryRun) Charge(customer string) error {
	log.Print("would charge ", customer)
	return nil
}

type Gateway interface{ Charge(customer string) error }

type cards struct{}

func newCards() *cards { return &cards{} }

func (*cards) Charge(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
