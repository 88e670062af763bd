// An echo middleware runs the rest of the chain again when it fails, and the handler charges with no key.
// expect: error missingkey, error retryclaim
package echoretry

import (
	"github.com/labstack/echo/v4"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Routes(e *echo.Echo) {
	e.Use(func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) (err error) {
			for range 3 {
				if err = next(c); err == nil { // want error retryclaim
					break
				}
			}
			return err
		}
	})
	e.POST("/checkout", func(c echo.Context) error { return pay(c.FormValue("customer")) })
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
