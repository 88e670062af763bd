// The handler claims the task's ID, and each replica's scheduler enqueues the task under another.
// expect: error missingkey, error consumerclaim
package claimonjobid

import (
	"context"

	"github.com/hibiken/asynq"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Plan(s *asynq.Scheduler) error {
	_, err := s.Register("@daily", asynq.NewTask("fee", nil))
	return err
}

func Register(mux *asynq.ServeMux, rdb *redis.Client) {
	mux.HandleFunc("fee", func(ctx context.Context, t *asynq.Task) error {
		id, _ := asynq.GetTaskID(ctx)
		if won, err := rdb.SetNX(ctx, id, 1, 0).Result(); err != nil || !won {
			return err
		}
		return billKeyless(t.Type()) // want error consumerclaim
	})
}

func billKeyless(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: stripe.String(customer)}) // want error missingkey
	return err
}
