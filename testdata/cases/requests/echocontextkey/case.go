// A middleware makes up an ID for each request, and an echo handler takes its key from that.
// expect: error stablekey
package echocontextkey

import (
	"github.com/google/uuid"
	"github.com/labstack/echo/v4"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Routes(e *echo.Echo) {
	e.Use(func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			c.Set("request", uuid.NewString())
			return next(c) // want error stablekey
		}
	})
	e.POST("/checkout", func(c echo.Context) error { return pay(c.FormValue("customer"), c.Get("request").(string)) })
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
