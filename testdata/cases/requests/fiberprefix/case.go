// The claiming fiber middleware is used under the prefix of the keyless route.
// expect: warning missingkey
package fiberprefix

import (
	"context"

	"github.com/gofiber/fiber/v2"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Routes(rdb *redis.Client) *fiber.App {
	app := fiber.New()
	app.Use("/orders", once(rdb))
	app.Route("/orders", func(r fiber.Router) { r.Post("/checkout", checkout) })
	return app
}

func once(rdb *redis.Client) fiber.Handler {
	return func(c *fiber.Ctx) error {
		if !first(c.UserContext(), rdb, c.Get("Idempotency-Key")) {
			return c.SendStatus(fiber.StatusConflict)
		}
		return c.Next()
	}
}

func checkout(c *fiber.Ctx) error { return pay(c.FormValue("customer")) }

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
