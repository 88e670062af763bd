// A middleware makes up an ID for each request, and a fiber handler takes its key from that.
// expect: error stablekey
package fiberlocalskey

import (
	"github.com/gofiber/fiber/v2"
	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Routes(app *fiber.App) {
	app.Use(func(c *fiber.Ctx) error {
		c.Locals("request", uuid.NewString())
		return c.Next() // want error stablekey
	})
	app.Post("/checkout", func(c *fiber.Ctx) error { return pay(c.FormValue("customer"), c.Locals("request").(string)) })
}

func pay(customer, key string) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params)
	return err
}
