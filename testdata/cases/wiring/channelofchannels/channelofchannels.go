// Each idle worker offers its own inbox on a channel of channels, and the consumer sends the order to the inbox
// that it draws.
// expect: warning consumerclaim
package channelofchannels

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

type Pool struct{ idle chan chan Order }

func Start(workers int) *Pool {
	p := &Pool{idle: make(chan chan Order, workers)}
	for range workers {
		go p.work()
	}
	return p
}

func (p *Pool) work() {
	inbox := make(chan Order)
	for {
		p.idle <- inbox
		if err := pay(<-inbox); err != nil {
			log.Print(err)
		}
	}
}

func (p *Pool) Handle(msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	inbox := <-p.idle
	inbox <- o // want warning consumerclaim
	return nil
}

func pay(o Order) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := charge.New(params) // want payment(consumer: stable key)
	return err
}
