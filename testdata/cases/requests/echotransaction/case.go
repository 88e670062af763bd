// An echo route lists its own middleware after its handler. That one opens a transaction around the keyed
// charge.
// expect: warning txclaim
package echotransaction

import (
	"database/sql"

	"github.com/labstack/echo/v4"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Routes(db *sql.DB) *echo.Echo {
	e := echo.New()
	e.POST("/orders/:id/pay", checkout, transactional(db))
	return e
}

func transactional(db *sql.DB) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			tx, err := db.BeginTx(c.Request().Context(), nil)
			if err != nil {
				return err
			}
			defer tx.Rollback()
			c.Set("tx", tx)
			if err := next(c); err != nil { // want warning txclaim
				return err
			}
			return tx.Commit()
		}
	}
}

func checkout(c echo.Context) error { return pay(c.FormValue("customer"), "order-"+c.Param("id")) }

func pay(customer, key string) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(request, transaction: stable key)
	return err
}
