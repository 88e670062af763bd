// A Connect interceptor claims the caller's key before the method, which charges with none.
// expect: warning missingkey
package connectclaim

import (
	"context"
	"errors"
	"net/http"

	"connectrpc.com/connect"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Routes(routes *http.ServeMux, rdb *redis.Client) {
	routes.Handle(NewWalletHandler(wallet{}, connect.WithInterceptors(once(rdb))))
}

func once(rdb *redis.Client) connect.UnaryInterceptorFunc {
	return func(next connect.UnaryFunc) connect.UnaryFunc {
		return func(ctx context.Context, req connect.AnyRequest) (connect.AnyResponse, error) {
			if !first(ctx, rdb, req.Header().Get("Idempotency-Key")) {
				return nil, connect.NewError(connect.CodeAborted, errors.New("already submitted"))
			}
			return next(ctx, req)
		}
	}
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
