// Package broken wraps a retrying decorator around a handler that keys each
// call by the clock.
package broken

import (
	"context"
	"fmt"
	"time"

	"github.com/stripe/stripe-go/v76/client"

	"proof.test/billing"
)

// A Handler collects a bill.
type Handler interface {
	Handle(ctx context.Context, b billing.Bill) error
}

// New returns a handler that tries each bill three times.
func New(api *client.API) Handler { return retrying{next: charging{api}} }

type retrying struct{ next Handler }

func (r retrying) Handle(ctx context.Context, b billing.Bill) (err error) {
	for range 3 {
		if err = r.next.Handle(ctx, b); err == nil {
			return nil
		}
		time.Sleep(10 * time.Millisecond)
	}
	return err
}

type charging struct{ api *client.API }

func (c charging) Handle(ctx context.Context, b billing.Bill) error {
	params := b.Params(ctx)
	params.SetIdempotencyKey(fmt.Sprint(b.Customer, "/", time.Now().UnixNano()))
	_, err := c.api.PaymentIntents.New(params)
	return err
}
