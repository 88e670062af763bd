// The item can be put again once its five minutes are over.
// expect: warning consumerclaim
package dynamolease

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"github.com/hibiken/asynq"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Handler struct{ DB *dynamodb.Client }

func (h Handler) ProcessTask(ctx context.Context, t *asynq.Task) error {
	id, now := string(t.Payload()), time.Now()
	_, err := h.DB.PutItem(ctx, &dynamodb.PutItemInput{
		TableName: aws.String("holds"),
		Item: map[string]types.AttributeValue{
			"pk":    &types.AttributeValueMemberS{Value: id},
			"until": &types.AttributeValueMemberN{Value: strconv.FormatInt(now.Add(5*time.Minute).Unix(), 10)},
		},
		ConditionExpression:       aws.String("attribute_not_exists(pk) OR #until < :now"),
		ExpressionAttributeNames:  map[string]string{"#until": "until"},
		ExpressionAttributeValues: map[string]types.AttributeValue{":now": &types.AttributeValueMemberN{Value: fmt.Sprint(now.Unix())}},
	})
	if err != nil {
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
