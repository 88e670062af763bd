// A fiber v3 app claims, and uses another whose keyless handler is on a RouteChain.
// expect: warning missingkey
package fiberroutechain

import (
	"context"

	"github.com/gofiber/fiber/v3"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Routes(rdb *redis.Client) *fiber.App {
	orders := fiber.New()
	orders.RouteChain("/checkout").Post(func(c fiber.Ctx) error { return pay(c.FormValue("customer")) })
	app := fiber.New()
	app.Use(func(c fiber.Ctx) error {
		if !first(c.Context(), rdb, c.Get("Idempotency-Key")) {
			return fiber.ErrConflict
		}
		return c.Next()
	})
	app.Use("/orders", orders)
	return app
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
