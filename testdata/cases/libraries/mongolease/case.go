// A MongoDB document is taken for a minute, after which the next delivery takes it again.
// expect: warning consumerclaim
package mongolease

import (
	"context"
	"time"

	"github.com/hibiken/asynq"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
)

type Handler struct{ Orders *mongo.Collection }

func (h Handler) ProcessTask(ctx context.Context, t *asynq.Task) error {
	id := string(t.Payload())
	now := time.Now()
	res, err := h.Orders.UpdateOne(ctx,
		bson.M{"_id": id, "until": bson.M{"$lt": now}}, bson.M{"$set": bson.M{"until": now.Add(time.Minute)}})
	if err != nil || res.ModifiedCount == 0 {
		return err
	}
	return bill("order/" + id) // want warning consumerclaim
}

func bill(key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Currency: stripe.String("usd")}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(consumer: stable key, lease)
	return err
}
