// A Connect interceptor that wraps only unary calls claims, and a stream charges with no key.
// expect: error missingkey
package connectstream

import (
	"context"
	"net/http"

	"connectrpc.com/connect"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type debit struct{ Customer string }

func Routes(routes *http.ServeMux, rdb *redis.Client) {
	once := connect.UnaryInterceptorFunc(func(next connect.UnaryFunc) connect.UnaryFunc {
		return func(ctx context.Context, req connect.AnyRequest) (connect.AnyResponse, error) {
			if !first(ctx, rdb, req.Header().Get("Idempotency-Key")) {
				return nil, connect.NewError(connect.CodeAlreadyExists, nil)
			}
			return next(ctx, req)
		}
	})
	const procedure = "/shop.v1.Wallet/Debit"
	routes.Handle(procedure, connect.NewBidiStreamHandler(procedure, serve, connect.WithInterceptors(once)))
}

func serve(_ context.Context, stream *connect.BidiStream[debit, debit]) error {
	req, err := stream.Receive()
	if err != nil {
		return err
	}
	return pay(req.Customer)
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
