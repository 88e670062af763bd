// A gin middleware calls Next again after a failure. That runs nothing, so it is no retry of the keyless
// handler.
// expect: error missingkey
package ginsecondnext

import (
	"github.com/gin-gonic/gin"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Routes(r *gin.Engine) {
	r.Use(func(c *gin.Context) {
		c.Next()
		if len(c.Errors) > 0 {
			c.Next()
		}
	})
	r.POST("/checkout", func(c *gin.Context) { c.Error(pay(c.PostForm("customer"))) })
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
