// A consumer drafts an invoice that does not advance by itself, and leaves it for a person to review.
// expect: quiet
package draftinvoice

import (
	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoice"
)

func Handle(d amqp.Delivery) error {
	_, err := invoice.New(&stripe.InvoiceParams{ // want no payment
		Customer:    stripe.String(string(d.Body)),
		AutoAdvance: stripe.Bool(false),
	})
	return err
}
