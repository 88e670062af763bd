// A middleware makes up an ID for each request, and a gin handler takes its key from that.
// expect: error stablekey
package contextkey

import (
	"github.com/gin-gonic/gin"
	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Routes(r *gin.Engine) {
	r.Use(func(c *gin.Context) { c.Set("request", uuid.NewString()) })
	r.Group("/v1").POST("/checkout", func(c *gin.Context) { c.Error(pay(c.PostForm("customer"), c.GetString("request"))) }) // want error stablekey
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
