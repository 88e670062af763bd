// A worker looks for the order's intent at Stripe, and pays if the search fails.
// expect: warning consumerclaim
package listedfailsopen

import (
	"context"
	"database/sql"

	"github.com/riverqueue/river"
	"github.com/stripe/stripe-go/v82"
)

type Args struct {
	Order, Customer string
}

func (Args) Kind() string { return "collect" }

type Worker struct {
	river.WorkerDefaults[Args]
	DB     *sql.DB
	Stripe *stripe.Client
}

func (s *Worker) Work(ctx context.Context, job *river.Job[Args]) error {
	order := job.Args.Order
	if id, err := s.find(ctx, order); err == nil && id != "" {
		return nil
	}
	return s.pay(ctx, "order-"+order, job.Args.Customer) // want warning consumerclaim
}

func (s *Worker) find(ctx context.Context, order string) (string, error) {
	params := &stripe.PaymentIntentListParams{}
	for intent, err := range s.Stripe.V1PaymentIntents.List(ctx, params) {
		if err != nil {
			return "", err
		}
		if intent.Metadata["order"] == order {
			return intent.ID, nil
		}
	}
	return "", nil
}

func (s *Worker) pay(ctx context.Context, key, customer string) error {
	params := &stripe.PaymentIntentCreateParams{Amount: stripe.Int64(1200), Customer: &customer, Confirm: stripe.Bool(true)}
	params.SetIdempotencyKey(key)
	_, err := s.Stripe.V1PaymentIntents.Create(ctx, params) // want payment(consumer: stable key)
	return err
}
