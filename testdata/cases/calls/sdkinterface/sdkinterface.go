// The service declares its own interface with the SDK's signature so that tests can mock it. No implementation
// is visible, and the call is a payment call all the same.
// expect: error missingkey, error consumerclaim
package sdkinterface

import (
	"strconv"

	"github.com/nats-io/nats.go/jetstream"
	"github.com/stripe/stripe-go/v76"
)

type Payouts interface {
	New(params *stripe.PayoutParams) (*stripe.Payout, error)
}

type Service struct{ Payouts Payouts }

func (s *Service) Handle(msg jetstream.Msg) error {
	cents, err := strconv.ParseInt(string(msg.Data()), 10, 64)
	if err != nil {
		return err
	}
	_, err = s.Payouts.New(&stripe.PayoutParams{Amount: &cents, Currency: stripe.String("usd")}) // want error consumerclaim; error missingkey
	return err
}
