// The key is the ID that MongoDB gives a document which each run inserts.
// expect: error stablekey, error consumerclaim
package mongoinsertedid

import (
	"context"
	"fmt"

	"github.com/hibiken/asynq"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
)

type Handler struct{ Payments *mongo.Collection }

func (h Handler) ProcessTask(ctx context.Context, t *asynq.Task) error {
	res, err := h.Payments.InsertOne(ctx, bson.M{"order": string(t.Payload())})
	if err != nil {
		return err
	}
	return bill(fmt.Sprint(res.InsertedID)) // want error consumerclaim; error stablekey
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params)
	return err
}
