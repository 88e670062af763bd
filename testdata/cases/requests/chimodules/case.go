// Modules in other packages add their routes through an interface, under a chi group that claims.
// expect: warning missingkey
package chimodules

import (
	"context"
	"net/http"

	"cases.test/requests/chimodules/orders"
	"github.com/go-chi/chi/v5"
	"github.com/redis/go-redis/v9"
)

type module interface{ Register(chi.Router) }

func Routes(rdb *redis.Client) http.Handler {
	r := chi.NewRouter()
	r.Get("/health", profile)
	r.Route("/v1", func(r chi.Router) {
		r.Use(once(rdb))
		for _, m := range []module{orders.New()} {
			r.Group(m.Register)
		}
	})
	return r
}

func profile(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) }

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
