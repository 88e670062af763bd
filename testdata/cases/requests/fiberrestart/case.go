// A fiber handler restarts routing when its keyless charge fails, which runs the handler again.
// expect: error missingkey, error retryclaim
package fiberrestart

import (
	"github.com/gofiber/fiber/v3"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Routes(app *fiber.App) {
	app.Post("/checkout", func(c fiber.Ctx) error {
		if err := pay(c.FormValue("customer")); err != nil { // want error retryclaim
			return c.RestartRouting()
		}
		return nil
	})
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
