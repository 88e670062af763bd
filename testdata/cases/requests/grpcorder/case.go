// gRPC runs a UnaryInterceptor before the chained ones, though it is listed last. So the claim is committed
// before the transaction begins.
// expect: warning missingkey
package grpcorder

import (
	"context"
	"database/sql"
	"errors"

	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"google.golang.org/grpc"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/metadata"
)

func Serve(db *sql.DB) *grpc.Server {
	inTransaction := func(ctx context.Context, req any, _ *grpc.UnaryServerInfo, next grpc.UnaryHandler) (any, error) {
		tx, err := db.BeginTx(ctx, nil)
		if err != nil {
			return nil, err
		}
		defer tx.Rollback()
		res, err := next(context.WithValue(ctx, txKey{}, tx), req)
		if err != nil {
			return nil, err
		}
		return res, tx.Commit()
	}
	claimed := func(ctx context.Context, req any, _ *grpc.UnaryServerInfo, next grpc.UnaryHandler) (any, error) {
		if !claim(ctx, db, metadata.ValueFromIncomingContext(ctx, "idempotency-key")[0]) {
			return nil, errors.New("duplicate")
		}
		return next(ctx, req)
	}
	s := grpc.NewServer(grpc.ChainUnaryInterceptor(inTransaction), grpc.UnaryInterceptor(claimed))
	healthpb.RegisterHealthServer(s, probe{})
	return s
}

type probe struct {
	healthpb.UnimplementedHealthServer
}

func (probe) Check(_ context.Context, req *healthpb.HealthCheckRequest) (*healthpb.HealthCheckResponse, error) {
	return &healthpb.HealthCheckResponse{}, pay(req.GetService())
}

type txKey struct{}

// claim writes through the context's transaction, if there is one.
func claim(ctx context.Context, db *sql.DB, key string) bool {
	var conn interface {
		ExecContext(context.Context, string, ...any) (sql.Result, error)
	} = db
	if tx, ok := ctx.Value(txKey{}).(*sql.Tx); ok {
		conn = tx
	}
	result, err := conn.ExecContext(ctx, "INSERT INTO requests (key) VALUES ($1) ON CONFLICT DO NOTHING", key)
	if err != nil {
		return false
	}
	rows, err := result.RowsAffected()
	return err == nil && rows == 1
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(request, transaction: no key, assumed claim)
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
