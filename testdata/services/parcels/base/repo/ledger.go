package repo

import (
	"context"
	"errors"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
)

type Ledger struct{ db *dynamodb.Client }

func NewLedger(db *dynamodb.Client) *Ledger { return &Ledger{db: db} }

// Enter reports whether the entry is new.
func (l *Ledger) Enter(ctx context.Context, entry string) (bool, error) {
	_, err := l.db.PutItem(ctx, &dynamodb.PutItemInput{
		TableName:           aws.String("ledger"),
		Item:                map[string]types.AttributeValue{"pk": &types.AttributeValueMemberS{Value: entry}},
		ConditionExpression: aws.String("attribute_not_exists(pk)"),
	})
	var exists *types.ConditionalCheckFailedException
	if errors.As(err, &exists) {
		return false, nil
	}
	return err == nil, err
}
