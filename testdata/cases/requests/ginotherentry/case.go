// A middleware keeps a random trace ID in Gin's context, and the key is made from other parts of the request.
// expect: quiet
package ginotherentry

import (
	"github.com/gin-gonic/gin"
	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Routes(r *gin.Engine) {
	r.Use(func(c *gin.Context) {
		c.Set("trace", uuid.NewString())
		c.Next()
	})
	r.POST("/orders/:id/pay", func(c *gin.Context) {
		var in struct{ Customer string }
		if c.BindJSON(&in) != nil {
			return
		}
		params := &stripe.ChargeParams{Amount: stripe.Int64(900), Customer: stripe.String(in.Customer)}
		params.SetIdempotencyKey(in.Customer + "/" + c.Param("id") + "/" + c.Query("part"))
		if _, err := charge.New(params); err != nil { // want payment(request: stable key)
			c.AbortWithError(502, err)
		}
	})
}
