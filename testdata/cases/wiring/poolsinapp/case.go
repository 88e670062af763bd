// One constructor makes two pools, which a loop starts. The consumer feeds the second, which charges with no
// key.
// expect: error missingkey, error consumerclaim
package poolsinapp

import (
	"context"
	"log"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type pool struct {
	items chan string
	work  func(string) error
}

func newPool(work func(string) error) *pool { return &pool{items: make(chan string), work: work} }

func (p *pool) run() {
	for item := range p.items {
		log.Print(p.work(item))
	}
}

func (p *pool) submit(item string) error {
	p.items <- item
	return nil
}

func greet(customer string) error {
	log.Print("welcome, ", customer)
	return nil
}

type app struct{ mail, payments *pool }

func newApp() *app { return &app{mail: newPool(greet), payments: newPool(pay)} }

func Run(ctx context.Context, r *kafka.Reader) error {
	a := newApp()
	for _, p := range []*pool{a.mail, a.payments} {
		go p.run()
	}
	return consume(ctx, r, a.payments.submit) // want error consumerclaim
}

func consume(ctx context.Context, r *kafka.Reader, handle func(customer string) error) error {
	for {
		msg, err := r.FetchMessage(ctx)
		if err != nil {
			return err
		}
		if err := handle(string(msg.Key)); err != nil {
			return err
		}
		if err := r.CommitMessages(ctx, msg); err != nil {
			return err
		}
	}
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
