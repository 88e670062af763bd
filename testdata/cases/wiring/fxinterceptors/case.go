// fx collects the interceptors of a gRPC server from a group, and one of them claims before the keyless method.
// expect: warning missingkey
package main

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"go.uber.org/fx"
	"google.golang.org/grpc"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/metadata"
)

type interceptors struct {
	fx.In
	Unary []grpc.UnaryServerInterceptor `group:"unary"`
}

type interceptor struct {
	fx.Out
	Unary grpc.UnaryServerInterceptor `group:"unary"`
}

func newDeduper(rdb *redis.Client) interceptor {
	return interceptor{Unary: func(ctx context.Context, req any, _ *grpc.UnaryServerInfo, next grpc.UnaryHandler) (any, error) {
		if !first(ctx, rdb, metadata.ValueFromIncomingContext(ctx, "idempotency-key")[0]) {
			return nil, errors.New("duplicate")
		}
		return next(ctx, req)
	}}
}

func newServer(in interceptors) *grpc.Server {
	return grpc.NewServer(grpc.ChainUnaryInterceptor(in.Unary...))
}

type probe struct {
	healthpb.UnimplementedHealthServer
}

func (probe) Check(_ context.Context, req *healthpb.HealthCheckRequest) (*healthpb.HealthCheckResponse, error) {
	return &healthpb.HealthCheckResponse{}, pay(req.GetService())
}

func main() {
	fx.New(
		fx.Supply(redis.NewClient(&redis.Options{})),
		fx.Provide(newDeduper, fx.Annotate(newServer, fx.As(new(grpc.ServiceRegistrar)))),
		fx.Provide(func() healthpb.HealthServer { return probe{} }),
		fx.Invoke(func(s grpc.ServiceRegistrar, srv healthpb.HealthServer) { healthpb.RegisterHealthServer(s, srv) }),
	).Run()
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
