// A gRPC interceptor claims only for one method, and another charges with no key.
// expect: error missingkey
package grpcothermethod

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"
)

func Serve(rdb *redis.Client) *grpc.Server {
	s := grpc.NewServer(grpc.UnaryInterceptor(func(ctx context.Context, req any, info *grpc.UnaryServerInfo, next grpc.UnaryHandler) (any, error) {
		if info.FullMethod == "/shop.v1.Wallet/Credit" && !first(ctx, rdb, metadata.ValueFromIncomingContext(ctx, "idempotency-key")[0]) {
			return nil, errors.New("duplicate")
		}
		return next(ctx, req)
	}))
	RegisterWalletServer(s, unary{})
	return s
}

type unary struct{ UnimplementedWalletServer }

func (unary) Debit(_ context.Context, req *DebitRequest) (*DebitResponse, error) {
	return &DebitResponse{}, pay(req.Customer)
}

func first(ctx context.Context, rdb *redis.Client, key string) bool {
	won, err := rdb.SetNX(ctx, "seen:"+key, 1, 0).Result()
	return err == nil && won
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
