package proof_test

import (
	"context"

	"github.com/IBM/sarama"
	amqp "github.com/rabbitmq/amqp091-go"

	"proof.test/billing"
)

// A partition is a Kafka partition and its consumer group's offset. It has the
// parts of sarama's two interfaces that the programs use.
type partition struct {
	sarama.ConsumerGroupSession
	sarama.ConsumerGroupClaim
	ctx     context.Context
	records [][]byte
	offset  int64
}

type kafkaConsumer interface {
	ConsumeClaim(sarama.ConsumerGroupSession, sarama.ConsumerGroupClaim) error
}

func (w *world) newPartition(bills ...billing.Bill) *partition {
	p := &partition{ctx: w.Context()}
	for _, b := range bills {
		p.records = append(p.records, w.encode(b))
	}
	return p
}

// feed gives the consumer every record from the committed offset on.
func (p *partition) feed(c kafkaConsumer) error { return c.ConsumeClaim(p, p) }

func (p *partition) Context() context.Context { return p.ctx }

func (p *partition) MarkMessage(msg *sarama.ConsumerMessage, _ string) { p.offset = msg.Offset + 1 }

func (p *partition) Messages() <-chan *sarama.ConsumerMessage {
	messages := make(chan *sarama.ConsumerMessage, len(p.records))
	for i, record := range p.records[p.offset:] {
		messages <- &sarama.ConsumerMessage{Offset: p.offset + int64(i), Value: record}
	}
	close(messages)
	return messages
}

// A queue is a RabbitMQ queue with a dead-letter queue, for one consumer. A
// message stays at its head until it is acknowledged or rejected.
type queue struct{ ready, dead [][]byte }

// feed delivers messages until the queue is empty or the handler fails.
func (q *queue) feed(handle func(amqp.Delivery) error) error {
	for len(q.ready) > 0 {
		if err := handle(amqp.Delivery{Acknowledger: q, Body: q.ready[0]}); err != nil {
			return err
		}
	}
	return nil
}

// replay moves the dead letters back to the queue.
func (q *queue) replay() { q.ready, q.dead = append(q.ready, q.dead...), nil }

func (q *queue) Ack(uint64, bool) error {
	q.ready = q.ready[1:]
	return nil
}

func (q *queue) Nack(tag uint64, _, requeue bool) error { return q.Reject(tag, requeue) }

func (q *queue) Reject(_ uint64, requeue bool) error {
	if !requeue {
		q.ready, q.dead = q.ready[1:], append(q.dead, q.ready[0])
	}
	return nil
}
