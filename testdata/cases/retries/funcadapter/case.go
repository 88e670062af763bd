// Package funcadapter retries a job that is a plain function behind an interface.
//
// expect: error retryclaim, error missingkey
package funcadapter

import (
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Job interface{ Run(id string) error }

type JobFunc func(id string) error

func (f JobFunc) Run(id string) error { return f(id) }

func retry(j Job, id string) (err error) {
	for range 3 {
		if err = j.Run(id); err == nil { // want error retryclaim
			break
		}
	}
	return err
}

func Start(id string) error { return retry(JobFunc(bill), id) }

func bill(id string) error {
	_, err := charge.New(&stripe.ChargeParams{Customer: &id}) // want error missingkey
	return err
}
