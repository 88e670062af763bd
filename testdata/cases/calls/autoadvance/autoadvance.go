// AutoAdvance comes from a setting whose value is not visible. It may be true, so the invoice may collect by
// itself.
// expect: error missingkey, error consumerclaim
package autoadvance

import (
	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoice"
)

type Invoicer struct{ Automatic bool }

func (i Invoicer) Handle(d amqp.Delivery) error {
	_, err := invoice.New(&stripe.InvoiceParams{ // want error consumerclaim; error missingkey
		Customer:    stripe.String(string(d.Body)),
		AutoAdvance: stripe.Bool(i.Automatic),
	})
	return err
}
