// An upsert that returns the document as it was finds none for the winner.
// expect: quiet
package mongofindupsert

import (
	"context"
	"time"

	"github.com/hibiken/asynq"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
)

type Handler struct{ Receipts *mongo.Collection }

func (h Handler) ProcessTask(ctx context.Context, t *asynq.Task) error {
	id := string(t.Payload())
	change := bson.M{"$setOnInsert": bson.M{"at": time.Now()}}
	err := h.Receipts.FindOneAndUpdate(ctx, bson.M{"_id": id}, change, options.FindOneAndUpdate().SetUpsert(true)).Err()
	if err != mongo.ErrNoDocuments {
		return err
	}
	return bill("order/" + id)
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(consumer: stable key, claim)
	return err
}
