// Two channels carry the same type. The consumer feeds the one that sends receipts, and a method in no scope
// feeds the one that charges with no key.
// expect: warning missingkey
package twochannels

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

type Service struct{ receipts, payments chan Order }

func Start() *Service {
	s := &Service{receipts: make(chan Order), payments: make(chan Order)}
	go func() {
		for o := range s.receipts {
			log.Print("receipt for ", o.ID)
		}
	}()
	go func() {
		for o := range s.payments {
			if err := pay(o); err != nil {
				log.Print(err)
			}
		}
	}()
	return s
}

func (s *Service) Handle(msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	s.receipts <- o
	return nil
}

func (s *Service) Checkout(o Order) { s.payments <- o }

func pay(o Order) error {
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
