// The item's key is new each time, so its condition always holds.
// expect: warning consumerclaim
package dynamorandomkey

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"github.com/google/uuid"
	"github.com/hibiken/asynq"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Handler struct{ DB *dynamodb.Client }

func (h Handler) ProcessTask(ctx context.Context, t *asynq.Task) error {
	_, err := h.DB.PutItem(ctx, &dynamodb.PutItemInput{
		TableName:           aws.String("receipts"),
		Item:                map[string]types.AttributeValue{"pk": &types.AttributeValueMemberS{Value: uuid.NewString()}},
		ConditionExpression: aws.String("attribute_not_exists(pk)"),
	})
	if err != nil {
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
