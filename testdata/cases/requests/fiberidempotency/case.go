// Fiber's own idempotency middleware stores nothing when the handler fails, so a resubmission charges again with
// no key.
// expect: error missingkey
package fiberidempotency

import (
	"github.com/gofiber/fiber/v2"
	"github.com/gofiber/fiber/v2/middleware/idempotency"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Routes() *fiber.App {
	app := fiber.New()
	app.Use(idempotency.New())
	app.Post("/checkout", func(c *fiber.Ctx) error { return pay(c.FormValue("customer")) })
	return app
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
