// A bus keeps its handlers by name. The consumer dispatches a reminder, and only a caller in no scope dispatches
// the keyless charge.
// expect: warning missingkey
package commandother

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

type bus struct{ handlers map[string]func(Order) error }

func (b *bus) register(name string, h func(Order) error) { b.handlers[name] = h }

func (b *bus) dispatch(name string, o Order) error { return b.handlers[name](o) }

type Service struct{ commands *bus }

func New() *Service {
	b := &bus{handlers: map[string]func(Order) error{}}
	b.register("collect", pay)
	b.register("remind", remind)
	return &Service{commands: b}
}

func (s *Service) Handle(msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	return s.commands.dispatch("remind", o)
}

func (s *Service) Submit(o Order) error { return s.commands.dispatch("collect", o) }

func remind(o Order) error {
	log.Print("reminding ", o.Customer)
	return nil
}

func pay(o Order) error {
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(no scope: no key)
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
