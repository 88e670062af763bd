// An echo group's middleware counts only for later routes, and the keyless one comes before the claim.
// expect: error missingkey
package echolategroup

import (
	"context"
	"net/http"

	"github.com/labstack/echo/v4"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Routes(e *echo.Echo, rdb *redis.Client) {
	orders := e.Group("/orders")
	orders.POST("/checkout", checkout)
	orders.Use(once(rdb))
}

func once(rdb *redis.Client) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if !first(c.Request().Context(), rdb, c.Request().Header.Get("Idempotency-Key")) {
				return c.NoContent(http.StatusConflict)
			}
			return next(c)
		}
	}
}

func checkout(c echo.Context) error { return pay(c.FormValue("customer")) }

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
