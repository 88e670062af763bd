// The claiming fiber middleware is added after the keyless route, which does not go on to it.
// expect: error missingkey
package fiberlateuse

import (
	"context"

	"github.com/gofiber/fiber/v2"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Routes(app *fiber.App, rdb *redis.Client) {
	app.Post("/checkout", checkout)
	app.Use(once(rdb))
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
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
