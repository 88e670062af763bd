// A helper adds the state to a filter that another makes, and moves the document on.
// expect: quiet
package mongohelper

import (
	"context"

	"github.com/hibiken/asynq"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
)

type Handler struct{ Orders *mongo.Collection }

func byID(id string) bson.M { return bson.M{"_id": id} }

func (h Handler) move(ctx context.Context, id, from, to string) (bool, error) {
	filter := byID(id)
	filter["status"] = from
	res, err := h.Orders.UpdateOne(ctx, filter, bson.M{"$set": bson.M{"status": to}})
	return err == nil && res.ModifiedCount == 1, err
}

func (h Handler) ProcessTask(ctx context.Context, t *asynq.Task) error {
	id := string(t.Payload())
	if moved, err := h.move(ctx, id, "due", "charging"); !moved {
		return err
	}
	return bill("order/" + id)
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(consumer: stable key, assumed claim)
	return err
}
