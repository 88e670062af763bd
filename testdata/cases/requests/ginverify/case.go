// A gin group verifies Stripe's signature and aborts if that fails, which makes its keyless route a webhook.
// expect: error missingkey, error consumerclaim
package ginverify

import (
	"net/http"

	"github.com/gin-gonic/gin"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
	"github.com/stripe/stripe-go/v76/webhook"
)

func Routes(r *gin.Engine, secret string) {
	hooks := r.Group("/hooks", func(c *gin.Context) {
		body, _ := c.GetRawData()
		event, err := webhook.ConstructEvent(body, c.GetHeader("Stripe-Signature"), secret)
		if err != nil {
			c.AbortWithStatus(http.StatusBadRequest)
			return
		}
		c.Set("customer", event.GetObjectValue("customer"))
	})
	hooks.POST("/stripe", func(c *gin.Context) { c.Error(pay(c.GetString("customer"))) }) // want error consumerclaim
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
