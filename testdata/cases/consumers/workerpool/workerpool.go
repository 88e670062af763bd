// The reader decodes each message and hands a job over a channel to a pool of workers started elsewhere. The
// job keeps its consumer.
// expect: error missingkey, error consumerclaim
package workerpool

import (
	"context"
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

type job struct {
	order Order
	msg   kafka.Message
}

type Pool struct {
	reader *kafka.Reader
	jobs   chan job
}

func NewPool(ctx context.Context, r *kafka.Reader) *Pool {
	p := &Pool{reader: r, jobs: make(chan job)}
	for range 8 {
		go p.work(ctx)
	}
	return p
}

func (p *Pool) Feed(ctx context.Context) error {
	for {
		msg, err := p.reader.FetchMessage(ctx)
		if err != nil {
			return err
		}
		var o Order
		if err := json.Unmarshal(msg.Value, &o); err != nil {
			return err
		}
		p.jobs <- job{order: o, msg: msg} // want error consumerclaim
	}
}

func (p *Pool) work(ctx context.Context) {
	for j := range p.jobs {
		if pay(j.order) == nil {
			if err := p.reader.CommitMessages(ctx, j.msg); err != nil {
				log.Print(err)
			}
		}
	}
}

func pay(o Order) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
