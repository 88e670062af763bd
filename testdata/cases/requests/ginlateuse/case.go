// A gin route copies its group's middleware when it is added, so a claim that is used afterwards does not count
// for it.
// expect: error missingkey
package ginlateuse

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
	r.POST("/checkout", checkout)
	r.Use(once(rdb))
	r.POST("/profile", func(c *gin.Context) { c.Status(http.StatusNoContent) })
	return r
}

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
	_, err := charge.New(&stripe.ChargeParams{ // want error missingkey
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
