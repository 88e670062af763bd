// A stream interceptor, in a list of options, claims before the gRPC stream that charges with no key.
// expect: warning missingkey
package grpcstreamclaim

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
	options := []grpc.ServerOption{grpc.MaxRecvMsgSize(1 << 20)}
	options = append(options, grpc.ChainStreamInterceptor(func(srv any, stream grpc.ServerStream, _ *grpc.StreamServerInfo, next grpc.StreamHandler) error {
		ctx := stream.Context()
		if !first(ctx, rdb, metadata.ValueFromIncomingContext(ctx, "idempotency-key")[0]) {
			return errors.New("duplicate")
		}
		return next(srv, stream)
	}))
	s := grpc.NewServer(options...)
	RegisterWalletServer(s, streaming{})
	return s
}

type streaming struct{ UnimplementedWalletServer }

func (streaming) Settle(req *DebitRequest, _ grpc.ServerStreamingServer[DebitResponse]) error {
	return pay(req.Customer)
}

func first(ctx context.Context, rdb *redis.Client, key string) bool {
	won, err := rdb.SetNX(ctx, "seen:"+key, 1, 0).Result()
	return err == nil && won
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(request: no key, claim)
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
