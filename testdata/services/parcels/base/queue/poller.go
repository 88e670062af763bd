// Package queue hands SQS messages to their handlers.
package queue

import (
	"context"
	"encoding/json"
	"log"
	"os"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/aws/aws-sdk-go-v2/service/sqs/types"
)

type Poller struct {
	client   *sqs.Client
	url      *string
	handlers map[string]func(context.Context, []byte) error
}

func NewPoller(client *sqs.Client) *Poller {
	return &Poller{client, aws.String(os.Getenv("QUEUE_URL")), map[string]func(context.Context, []byte) error{}}
}

// On registers the handler of one type of message.
func On[E any](p *Poller, kind string, handle func(context.Context, E) error) {
	p.handlers[kind] = func(ctx context.Context, body []byte) error {
		var e E
		if err := json.Unmarshal(body, &e); err != nil {
			return err
		}
		return handle(ctx, e)
	}
}

func (p *Poller) Run(ctx context.Context) {
	for ctx.Err() == nil {
		out, err := p.client.ReceiveMessage(ctx, &sqs.ReceiveMessageInput{QueueUrl: p.url, WaitTimeSeconds: 20})
		if err != nil {
			log.Print(err)
			continue
		}
		for _, m := range out.Messages {
			if err := p.dispatch(ctx, m); err != nil {
				log.Print(err)
			}
		}
	}
}

func (p *Poller) dispatch(ctx context.Context, m types.Message) error {
	if handle, ok := p.handlers[aws.ToString(m.MessageAttributes["type"].StringValue)]; ok {
		if err := handle(ctx, []byte(aws.ToString(m.Body))); err != nil {
			return err
		}
	}
	_, err := p.client.DeleteMessage(ctx, &sqs.DeleteMessageInput{QueueUrl: p.url, ReceiptHandle: m.ReceiptHandle})
	return err
}
