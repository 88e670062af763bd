// A generic function is instantiated twice. The consumer uses the instance that indexes, and a caller in no
// scope uses the one that charges with no key.
// expect: warning missingkey
package otherinstantiation

import (
	"encoding/json"
	"log"

	"github.com/IBM/sarama"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type processor interface{ process(o Order) error }

type cards struct{}

func (cards) process(o Order) error {
	_, err := invoiceitem.New(&stripe.InvoiceItemParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}

type index struct{}

func (index) process(o Order) error {
	log.Print("indexed ", o.ID)
	return nil
}

func run[P processor](p P, o Order) error { return p.process(o) }

func Handle(msg *sarama.ConsumerMessage) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	return run(index{}, o)
}

func Checkout(o Order) error { return run(cards{}, o) }
