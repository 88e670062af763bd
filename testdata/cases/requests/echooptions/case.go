// An echo middleware is made from a configuration with defaults, and claims through the store that it is given.
// expect: warning missingkey
package echooptions

import (
	"context"
	"net/http"

	"github.com/labstack/echo/v4"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Config struct {
	Store  Store
	Header string
}

type Store interface {
	First(ctx context.Context, key string) bool
}

type redisStore struct{ rdb *redis.Client }

func (s redisStore) First(ctx context.Context, key string) bool { return first(ctx, s.rdb, key) }

func Routes(e *echo.Echo, rdb *redis.Client) {
	e.Pre(onceWithConfig(Config{Store: redisStore{rdb}}))
	e.Add(http.MethodPost, "/checkout", func(c echo.Context) error { return pay(c.FormValue("customer")) })
}

func onceWithConfig(config Config) echo.MiddlewareFunc {
	if config.Header == "" {
		config.Header = "Idempotency-Key"
	}
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if !config.Store.First(c.Request().Context(), c.Request().Header.Get(config.Header)) {
				return echo.ErrConflict
			}
			return next(c)
		}
	}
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
