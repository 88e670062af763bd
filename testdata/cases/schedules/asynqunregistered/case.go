// The handler's registration is out of sight, and it decodes the type that each replica's ticker encodes.
// expect: error stablekey, error consumerclaim
package asynqunregistered

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/hibiken/asynq"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type fee struct{ At int64 }

func Run(c *asynq.Client) {
	for now := range time.Tick(time.Hour) {
		payload, _ := json.Marshal(fee{At: now.Unix()})
		_, _ = c.Enqueue(asynq.NewTask("fee", payload))
	}
}

func Handle(_ context.Context, t *asynq.Task) error {

	var f fee
	if err := json.Unmarshal(t.Payload(), &f); err != nil {
		return err
	}
	return bill(fmt.Sprint("fee/", f.At)) // want error consumerclaim; error stablekey
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params)
	return err
}
