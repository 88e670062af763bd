// The document that is inserted has nothing but a new ID and the time, so it never collides.
// expect: warning consumerclaim
package mongorandomid

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/hibiken/asynq"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
)

type Handler struct{ Receipts *mongo.Collection }

func (h Handler) ProcessTask(ctx context.Context, t *asynq.Task) error {
	_, err := h.Receipts.InsertOne(ctx, bson.M{"_id": uuid.NewString(), "at": time.Now()})
	if mongo.IsDuplicateKeyError(err) {
		return nil
	} else if err != nil {
		return err
	}
	return bill("order/" + string(t.Payload())) // want warning consumerclaim
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(consumer: stable key)
	return err
}
