package usage

import (
	"context"
	"database/sql"

	"cloud.google.com/go/spanner"
	"github.com/cockroachdb/cockroach-go/v2/crdb"
	"github.com/uptrace/bun"
	"go.mongodb.org/mongo-driver/v2/mongo"
)

// want txclaim
func BunTransaction(ctx context.Context, db *bun.DB, id string) error {
	return db.RunInTx(ctx, nil, func(context.Context, bun.Tx) error { return pay(id) })
}

// want retryclaim txclaim
func Cockroach(ctx context.Context, db *sql.DB, id string) error {
	return crdb.ExecuteTx(ctx, db, nil, func(*sql.Tx) error { return pay(id) })
}

// want retryclaim txclaim
func Spanner(ctx context.Context, c *spanner.Client, id string) {
	_, _ = c.ReadWriteTransaction(ctx, func(context.Context, *spanner.ReadWriteTransaction) error { return pay(id) })
}

// want txclaim
func MongoOpen(ctx context.Context, s *mongo.Session, id string) error {
	if err := s.StartTransaction(); err != nil {
		return err
	}
	if err := pay(id); err != nil {
		return err
	}
	return s.CommitTransaction(ctx)
}

func MongoCommitted(ctx context.Context, s *mongo.Session, id string) error {
	if err := s.StartTransaction(); err != nil {
		return err
	}
	if err := s.CommitTransaction(ctx); err != nil {
		return err
	}
	return pay(id)
}
