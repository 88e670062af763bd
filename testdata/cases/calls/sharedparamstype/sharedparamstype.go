// ChargeParams also serves Get and Update. A consumer that only reads and annotates a charge moves no money.
// expect: quiet
package sharedparamstype

import (
	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Handle(msg kafka.Message) error {
	ch, err := charge.Get(string(msg.Key), &stripe.ChargeParams{}) // want no payment
	if err != nil {
		return err
	}
	_, err = charge.Update(ch.ID, &stripe.ChargeParams{Description: stripe.String(string(msg.Value))}) // want no payment
	return err
}
