// A ticker paces the polls of a queue. The broker gives each message to one replica, so this is a consumer and
// no schedule.
// expect: warning consumerclaim
package tickedpoll

import (
	"context"
	"encoding/json"
	"log"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Run(ctx context.Context, client *sqs.Client, url string) {
	t := time.NewTicker(10 * time.Second)
	defer t.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-t.C:
			if err := poll(ctx, client, url); err != nil {
				log.Print(err)
			}
		}
	}
}

func poll(ctx context.Context, client *sqs.Client, url string) error {
	out, err := client.ReceiveMessage(ctx, &sqs.ReceiveMessageInput{QueueUrl: &url})
	if err != nil {
		return err
	}
	for _, m := range out.Messages {
		var o Order
		if err := json.Unmarshal([]byte(*m.Body), &o); err != nil {
			return err
		}
		if err := pay(o); err != nil { // want warning consumerclaim
			return err
		}
		done := &sqs.DeleteMessageInput{QueueUrl: &url, ReceiptHandle: m.ReceiptHandle}
		if _, err := client.DeleteMessage(ctx, done); err != nil {
			return err
		}
	}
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
