// A batch from SQS is fanned out through an errgroup. The consumer covers the goroutines that it starts.
// expect: error missingkey, error consumerclaim
package errgroupbatch

import (
	"context"
	"encoding/json"

	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
	"golang.org/x/sync/errgroup"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func Poll(ctx context.Context, queue *sqs.Client, in *sqs.ReceiveMessageInput) error {
	out, err := queue.ReceiveMessage(ctx, in)
	if err != nil {
		return err
	}
	g, ctx := errgroup.WithContext(ctx)
	for _, m := range out.Messages {
		g.Go(func() error { // want error consumerclaim
			var o Order
			if err := json.Unmarshal([]byte(*m.Body), &o); err != nil {
				return err
			}
			if err := pay(o); err != nil {
				return err
			}
			_, err := queue.DeleteMessage(ctx, &sqs.DeleteMessageInput{QueueUrl: in.QueueUrl, ReceiptHandle: m.ReceiptHandle})
			return err
		})
	}
	return g.Wait()
}

func pay(o Order) error {
	_, err := invoiceitem.New(&stripe.InvoiceItemParams{ // want error missingkey
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	})
	return err
}
