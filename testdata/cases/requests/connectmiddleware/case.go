// A plain middleware claims in front of a Connect service, whose method charges with no key.
// expect: warning missingkey
package connectmiddleware

import (
	"context"
	"net/http"

	"connectrpc.com/connect"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Routes(routes *http.ServeMux, rdb *redis.Client) {
	path, service := NewWalletHandler(wallet{}, connect.WithIdempotency(connect.IdempotencyIdempotent))
	routes.Handle(path, once(rdb)(service))
}

func once(rdb *redis.Client) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if !first(r.Context(), rdb, r.Header.Get("Idempotency-Key")) {
				w.WriteHeader(http.StatusConflict)
				return
			}
			next.ServeHTTP(w, r)
		})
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
