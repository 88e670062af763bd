// Fiber v3 takes its handlers as values of any type. The first one of this route claims, and the second charges
// with no key.
// expect: warning missingkey
package fiberuntyped

import (
	"context"

	"github.com/gofiber/fiber/v3"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Routes(rdb *redis.Client) *fiber.App {
	once := func(c fiber.Ctx) error {
		if !first(c.Context(), rdb, c.Get("Idempotency-Key")) {
			return c.SendStatus(fiber.StatusConflict)
		}
		return c.Next()
	}
	app := fiber.New()
	app.Post("/checkout", once, func(c fiber.Ctx) error { return pay(c.FormValue("customer")) })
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
