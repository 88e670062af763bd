// The interface has no visible implementation, and its methods are named as a read and a later write.
// expect: warning consumerclaim
package namedread

import (
	"encoding/json"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Ledger interface {
	AlreadyCharged(o Order) bool
	MarkCharged(o Order) error
}

func Handle(ledger Ledger, msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	if ledger.AlreadyCharged(o) {
		return nil
	}
	if err := pay(o); err != nil { // want warning consumerclaim
		return err
	}
	return ledger.MarkCharged(o)
}

func pay(o Order) error {
	params := &stripe.InvoiceItemParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := invoiceitem.New(params) // want payment(consumer: stable key)
	return err
}
