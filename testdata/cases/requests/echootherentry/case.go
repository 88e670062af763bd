// A middleware keeps a random trace ID in echo's context, and the key is made from other parts of the request.
// expect: quiet
package echootherentry

import (
	"github.com/google/uuid"
	"github.com/labstack/echo/v4"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Routes(e *echo.Echo) {
	e.Use(func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			c.Set("trace", uuid.NewString())
			return next(c)
		}
	})
	e.POST("/orders/:id/pay", func(c echo.Context) error {
		var in struct{ Customer string }
		if err := c.Bind(&in); err != nil {
			return err
		}
		params := &stripe.ChargeParams{Amount: stripe.Int64(900), Customer: stripe.String(in.Customer)}
		params.SetIdempotencyKey(in.Customer + "/" + c.Param("id") + "/" + c.Request().Header.Get("Idempotency-Key"))
		_, err := charge.New(params) // want payment(request: stable key)
		return err
	})
}
