// Of two gRPC servers, the one with the claiming interceptor does not have the method that charges with no key.
// expect: error missingkey
package grpcotherserver

import (
	"context"
	"errors"
	"fmt"

	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"google.golang.org/grpc"
)

func NewServers(rdb *redis.Client) (public, internal *grpc.Server) {
	once := func(ctx context.Context, req any, _ *grpc.UnaryServerInfo, next grpc.UnaryHandler) (any, error) {
		if !first(ctx, rdb, fmt.Sprint(req)) {
			return nil, errors.New("already submitted")
		}
		return next(ctx, req)
	}
	public, internal = grpc.NewServer(grpc.UnaryInterceptor(once)), grpc.NewServer()
	RegisterWalletServer(internal, wallet{})
	return public, internal
}

type wallet struct{}

func (wallet) Debit(_ context.Context, req *DebitRequest) (*DebitReply, error) {
	return &DebitReply{}, pay(req.Customer)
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
