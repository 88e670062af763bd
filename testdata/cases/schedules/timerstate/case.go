// A timer is reset after each keyless charge, until the service's state is one of two constants or five charges
// have failed.
// expect: error missingkey, error tickerlock
package timerstate

import (
	"sync/atomic"
	"time"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

const (
	running = iota
	draining
	stopped
)

type Service struct{ state atomic.Int32 }

func (s *Service) Run(customer string) {
	timer := time.NewTimer(time.Hour)
	for failures := 0; failures < 5; timer.Reset(time.Hour) {
		<-timer.C
		switch s.state.Load() {
		case draining, stopped:
			return
		}
		if pay(customer) != nil { // want error tickerlock
			failures++
		}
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
