package usage

import (
	"context"
	"database/sql"

	"cloud.google.com/go/firestore"
	sq "github.com/Masterminds/squirrel"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/doug-martin/goqu/v9"
	redis8 "github.com/go-redis/redis/v8"
	"github.com/hibiken/asynq"
	pgx4 "github.com/jackc/pgx/v4/pgxpool"
	"github.com/redis/go-redis/v9"
	"github.com/uptrace/bun"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

type receipt struct{ ID, State string }

func Prepared(db *sql.DB, t *asynq.Task) error {
	id := string(t.Payload())
	stmt, err := db.Prepare("INSERT INTO receipts (id) VALUES ($1) ON CONFLICT DO NOTHING")
	if err != nil {
		return err
	}
	result, err := stmt.Exec(id)
	if err != nil {
		return err
	}
	if n, _ := result.RowsAffected(); n == 0 {
		return nil
	}
	return pay(id)
}

func Pgx4(ctx context.Context, pool *pgx4.Pool, t *asynq.Task) error {
	id := string(t.Payload())
	tag, err := pool.Exec(ctx, "UPDATE orders SET state = 'paying' WHERE id = $1 AND state = 'due'", id)
	if err != nil || tag.RowsAffected() == 0 {
		return err
	}
	return pay(id)
}

func GormInsert(db *gorm.DB, t *asynq.Task) error {
	id := string(t.Payload())
	result := db.Clauses(clause.OnConflict{DoNothing: true}).Create(&receipt{ID: id})
	if result.Error != nil || result.RowsAffected == 0 {
		return result.Error
	}
	return pay(id)
}

// want consumerclaim
func GormErrorOnly(db *gorm.DB, t *asynq.Task) error {
	id := string(t.Payload())
	if err := db.Clauses(clause.OnConflict{DoNothing: true}).Create(&receipt{ID: id}).Error; err != nil {
		return err
	}
	return pay(id)
}

func GormUpdate(db *gorm.DB, t *asynq.Task) error {
	id := string(t.Payload())
	if db.Model(&receipt{}).Where("id = ?", id).Where("state = ?", "due").Update("state", "paying").RowsAffected == 0 {
		return nil
	}
	return pay(id)
}

func Bun(ctx context.Context, db *bun.DB, t *asynq.Task) error {
	id := string(t.Payload())
	result, err := db.NewInsert().Model(&receipt{ID: id}).On("CONFLICT DO NOTHING").Exec(ctx)
	if err != nil {
		return err
	}
	if n, _ := result.RowsAffected(); n == 0 {
		return nil
	}
	return pay(id)
}

// want consumerclaim
func BunUpsert(ctx context.Context, db *bun.DB, t *asynq.Task) error {
	id := string(t.Payload())
	result, err := db.NewInsert().Model(&receipt{ID: id}).On("CONFLICT (id) DO UPDATE").Set("state = 'due'").Exec(ctx)
	if err != nil {
		return err
	}
	if n, _ := result.RowsAffected(); n == 0 {
		return nil
	}
	return pay(id)
}

func Squirrel(db *sql.DB, t *asynq.Task) error {
	id := string(t.Payload())
	query, args, err := sq.Update("orders").Set("state", "paying").Where(sq.Eq{"id": id, "state": "due"}).ToSql()
	if err != nil {
		return err
	}
	result, err := db.Exec(query, args...)
	if err != nil {
		return err
	}
	if n, _ := result.RowsAffected(); n == 0 {
		return nil
	}
	return pay(id)
}

func Goqu(db *goqu.Database, t *asynq.Task) error {
	id := string(t.Payload())
	result, err := db.Insert("receipts").Rows(goqu.Record{"id": id}).OnConflict(goqu.DoNothing()).Executor().Exec()
	if err != nil {
		return err
	}
	if n, _ := result.RowsAffected(); n == 0 {
		return nil
	}
	return pay(id)
}

func Redis8(ctx context.Context, r redis8.Cmdable, t *asynq.Task) error {
	id := string(t.Payload())
	if won, err := r.SetNX(ctx, id, 1, 0).Result(); err != nil || !won {
		return err
	}
	return pay(id)
}

// want consumerclaim
func SetNXErrorOnly(ctx context.Context, r *redis.Client, t *asynq.Task) error {
	id := string(t.Payload())
	if err := r.SetNX(ctx, id, 1, 0).Err(); err != nil {
		return err
	}
	return pay(id)
}

func SetArgsResult(ctx context.Context, r *redis.Client, t *asynq.Task) error {
	id := string(t.Payload())
	if _, err := r.SetArgs(ctx, id, 1, redis.SetArgs{Mode: "NX"}).Result(); err != nil {
		return err
	}
	return pay(id)
}

func SetArgsErr(ctx context.Context, r *redis.Client, t *asynq.Task) error {
	id := string(t.Payload())
	if err := r.SetArgs(ctx, id, 1, redis.SetArgs{Mode: "NX"}).Err(); err != nil {
		return err
	}
	return pay(id)
}

func DynamoDB(ctx context.Context, db *dynamodb.Client, t *asynq.Task) error {
	if _, err := db.PutItem(ctx, &dynamodb.PutItemInput{ConditionExpression: aws.String("attribute_not_exists(id)")}); err != nil {
		return err
	}
	return pay(string(t.Payload()))
}

// want consumerclaim
func DynamoDBOverwrite(ctx context.Context, db *dynamodb.Client, t *asynq.Task) error {
	if _, err := db.PutItem(ctx, &dynamodb.PutItemInput{}); err != nil {
		return err
	}
	return pay(string(t.Payload()))
}

func MongoInsert(ctx context.Context, c *mongo.Collection, t *asynq.Task) error {
	id := string(t.Payload())
	if _, err := c.InsertOne(ctx, receipt{ID: id}); mongo.IsDuplicateKeyError(err) {
		return nil
	} else if err != nil {
		return err
	}
	return pay(id)
}

func MongoUpdate(ctx context.Context, c *mongo.Collection, t *asynq.Task) error {
	id := string(t.Payload())
	result, err := c.UpdateOne(ctx, receipt{id, "due"}, receipt{id, "paying"})
	if err != nil || result.ModifiedCount == 0 {
		return err
	}
	return pay(id)
}

func Firestore(ctx context.Context, c *firestore.Client, t *asynq.Task) error {
	id := string(t.Payload())
	if _, err := c.Collection("receipts").Doc(id).Create(ctx, receipt{}); err != nil {
		return err
	}
	return pay(id)
}
