// A generic bus calls its subscribers, and the consumer publishes on the instance whose subscriber charges.
// expect: error missingkey, error consumerclaim
package genericbus

import (
	"encoding/json"
	"log"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Receipt struct{ OrderID string }

type bus[E any] struct{ subscribers []func(E) error }

func (b *bus[E]) subscribe(f func(E) error) { b.subscribers = append(b.subscribers, f) }

func (b *bus[E]) publish(event E) error {
	for _, f := range b.subscribers {
		if err := f(event); err != nil {
			return err
		}
	}
	return nil
}

type Service struct {
	orders   *bus[Order]
	receipts *bus[Receipt]
}

func New() *Service {
	s := &Service{orders: &bus[Order]{}, receipts: &bus[Receipt]{}}
	s.orders.subscribe(pay)
	s.receipts.subscribe(func(r Receipt) error {
		log.Print("receipt for ", r.OrderID)
		return nil
	})
	return s
}

func (s *Service) Handle(msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	return s.orders.publish(o) // want error consumerclaim
}

func (s *Service) Submit(o Order) error { return s.receipts.publish(Receipt{OrderID: o.ID}) }

func pay(o Order) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
