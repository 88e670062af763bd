// A Connect interceptor that is an object claims, in a list of options that several services could share.
// expect: warning missingkey
package connectobject

import (
	"context"
	"net/http"

	"connectrpc.com/connect"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type deduper struct {
	connect.Interceptor
	rdb *redis.Client
}

func (d *deduper) WrapUnary(next connect.UnaryFunc) connect.UnaryFunc {
	return func(ctx context.Context, req connect.AnyRequest) (connect.AnyResponse, error) {
		if !first(ctx, d.rdb, req.Header().Get("Idempotency-Key")) {
			return nil, connect.NewError(connect.CodeAlreadyExists, nil)
		}
		return next(ctx, req)
	}
}

func Routes(routes *http.ServeMux, rdb *redis.Client) {
	options := []connect.HandlerOption{connect.WithCompressMinBytes(1024), connect.WithInterceptors(&deduper{rdb: rdb})}
	routes.Handle(NewWalletHandler(wallet{}, options...))
}

func first(ctx context.Context, rdb *redis.Client, key string) bool {
	won, err := rdb.SetNX(ctx, "seen:"+key, 1, 0).Result()
	return err == nil && won
}

type wallet struct{}

func (wallet) Debit(_ context.Context, req *connect.Request[DebitRequest]) (*connect.Response[DebitResponse], error) {
	return connect.NewResponse(&DebitResponse{}), pay(req.Msg.Customer)
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(request: no key, claim)
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
