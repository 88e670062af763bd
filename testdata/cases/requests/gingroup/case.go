// A gin group claims and aborts for the loser. The keyless route is on a group inside it, which another function
// fills.
// expect: warning missingkey
package gingroup

import (
	"context"
	"net/http"

	"github.com/gin-gonic/gin"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Routes(rdb *redis.Client) *gin.Engine {
	r := gin.New()
	orders(r.Group("/v1", once(rdb)))
	return r
}

func orders(api *gin.RouterGroup) { api.Group("/orders").POST("/checkout", checkout) }

func once(rdb *redis.Client) gin.HandlerFunc {
	return func(c *gin.Context) {
		if !first(c, rdb, c.GetHeader("Idempotency-Key")) {
			c.AbortWithStatus(http.StatusConflict)
		}
	}
}

func checkout(c *gin.Context) {
	if err := pay(c.PostForm("customer")); err != nil {
		c.Status(http.StatusBadGateway)
	}
}

func first(ctx context.Context, rdb *redis.Client, key string) bool {
	won, err := rdb.SetNX(ctx, "seen:"+key, 1, 0).Result()
	return err == nil && won
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(request: no key, claim)
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
