// By their names, the read and the write behind the interface are about different records.
// expect: warning consumerclaim
package unrelatedmethods

import (
	"context"

	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type User struct {
	Banned bool
}

type Repo interface {
	GetUser(ctx context.Context, id string) (*User, error)
	SaveAuditLog(ctx context.Context, s string) error
}

func Handle(ctx context.Context, r Repo, d amqp.Delivery) error {
	k := string(d.Body)
	u, err := r.GetUser(ctx, k)
	if err != nil {
		return err
	}
	if u.Banned {
		return nil
	}
	if err := r.SaveAuditLog(ctx, k); err != nil {
		return err
	}
	return payOnce(d.UserId, k) // want warning consumerclaim
}

func payOnce(customer, key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Customer: &customer}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(consumer: stable key)
	return err
}
