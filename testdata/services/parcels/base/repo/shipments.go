// Package repo stores shipments in MongoDB, and the ledger in DynamoDB.
package repo

import (
	"context"
	"errors"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
)

var ErrConflict = errors.New("conflict")

type Shipment struct {
	ID      string `bson:"_id"`
	Sender  string `bson:"sender"`
	Courier string `bson:"courier"`
	Intent  string `bson:"intent"`
	Postage int64  `bson:"postage"`
	Status  string `bson:"status"`
}

type Plan struct {
	ID       string `bson:"_id"`
	Customer string `bson:"customer"`
	Cents    int64  `bson:"cents"`
	Period   string `bson:"period"`
}

type Shipments struct{ shipments, earnings, plans *mongo.Collection }

func NewShipments(db *mongo.Database) *Shipments {
	return &Shipments{db.Collection("shipments"), db.Collection("earnings"), db.Collection("plans")}
}

func (r *Shipments) Get(ctx context.Context, id string) (s Shipment, err error) {
	err = r.shipments.FindOne(ctx, bson.M{"_id": id}).Decode(&s)
	return s, err
}

// StartPaying returns ErrConflict unless the shipment is a draft.
func (r *Shipments) StartPaying(ctx context.Context, id string) (Shipment, error) {
	var s Shipment
	err := r.shipments.FindOneAndUpdate(ctx,
		bson.M{"_id": id, "status": "draft"},
		bson.M{"$set": bson.M{"status": "paying"}},
	).Decode(&s)
	if errors.Is(err, mongo.ErrNoDocuments) {
		return s, ErrConflict
	}
	return s, err
}

func (r *Shipments) SetStatus(ctx context.Context, id, status string) error {
	_, err := r.shipments.UpdateByID(ctx, id, bson.M{"$set": bson.M{"status": status}})
	return err
}

// AddEarning returns ErrConflict if the shipment has one.
func (r *Shipments) AddEarning(ctx context.Context, shipment string, cents int64) error {
	_, err := r.earnings.InsertOne(ctx, bson.M{"_id": shipment, "cents": cents})
	if mongo.IsDuplicateKeyError(err) {
		return ErrConflict
	}
	return err
}

func (r *Shipments) DuePlans(ctx context.Context) (plans []Plan, err error) {
	cursor, err := r.plans.Find(ctx, bson.M{"due": true})
	if err != nil {
		return nil, err
	}
	err = cursor.All(ctx, &plans)
	return plans, err
}

func (r *Shipments) Settle(ctx context.Context, plan string) error {
	_, err := r.plans.UpdateByID(ctx, plan, bson.M{"$set": bson.M{"due": false}})
	return err
}
