// Fiber v3 also takes a plain handler, here one with no key behind a claim.
// expect: warning missingkey
package fiberplainhandler

import (
	"context"
	"net/http"

	"github.com/gofiber/fiber/v3"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Routes(app *fiber.App, rdb *redis.Client) {
	app.Add([]string{"POST"}, "/checkout", func(c fiber.Ctx) error {
		if !first(c.Context(), rdb, c.Get("Idempotency-Key")) {
			return fiber.ErrConflict
		}
		return c.Next()
	}, checkout)
}

func first(ctx context.Context, rdb *redis.Client, key string) bool {
	won, err := rdb.SetNX(ctx, "seen:"+key, 1, 0).Result()
	return err == nil && won
}

func checkout(w http.ResponseWriter, r *http.Request) {
	if err := pay(r.FormValue("customer")); err != nil {
		w.WriteHeader(http.StatusBadGateway)
	}
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(request: no key, claim)
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
