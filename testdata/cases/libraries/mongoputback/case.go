// The document goes back to due after any error, a timeout too.
// expect: warning consumerclaim
package mongoputback

import (
	"context"

	"github.com/hibiken/asynq"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
)

type Handler struct{ Orders *mongo.Collection }

func (h Handler) ProcessTask(ctx context.Context, t *asynq.Task) error {
	id := string(t.Payload())
	res, err := h.Orders.UpdateOne(ctx, bson.M{"_id": id, "status": "due"}, bson.M{"$set": bson.M{"status": "charging"}})
	if err != nil || res.ModifiedCount == 0 {
		return err
	}
	if err = bill("order/" + id); err != nil { // want warning consumerclaim
		_, _ = h.Orders.UpdateByID(ctx, id, bson.M{"$set": bson.M{"status": "due"}})
	}
	return err
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(consumer: stable key, lease)
	return err
}
