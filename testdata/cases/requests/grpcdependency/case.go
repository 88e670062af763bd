// The generated code of a gRPC service is in a dependency. An interceptor claims before the method that charges
// with no key.
// expect: warning missingkey
package grpcdependency

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"google.golang.org/grpc"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/metadata"
)

type probe struct {
	healthpb.UnimplementedHealthServer
}

func (probe) Check(_ context.Context, req *healthpb.HealthCheckRequest) (*healthpb.HealthCheckResponse, error) {
	return &healthpb.HealthCheckResponse{}, pay(req.GetService())
}

func Serve(rdb *redis.Client) *grpc.Server {
	s := grpc.NewServer(grpc.UnaryInterceptor(func(ctx context.Context, req any, _ *grpc.UnaryServerInfo, next grpc.UnaryHandler) (any, error) {
		if !first(ctx, rdb, metadata.ValueFromIncomingContext(ctx, "idempotency-key")[0]) {
			return nil, errors.New("duplicate")
		}
		return next(ctx, req)
	}))
	healthpb.RegisterHealthServer(s, probe{})
	return s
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
