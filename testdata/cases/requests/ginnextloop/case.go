// A gin middleware calls Next in a loop until there is no error. Only the first call runs the keyed handler.
// expect: quiet
package ginnextloop

import (
	"github.com/gin-gonic/gin"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Routes(r *gin.Engine) {
	r.Use(func(c *gin.Context) {
		for range 3 {
			if c.Next(); len(c.Errors) == 0 {
				return
			}
		}
	})
	r.POST("/checkout", func(c *gin.Context) { c.Error(pay(c.PostForm("customer"), "order-"+c.PostForm("order"))) })
}

func pay(customer, key string) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(request: stable key)
	return err
}
