// A gin middleware turns the loser of its claim away through a helper that aborts.
// expect: warning missingkey
package ginaborthelper

import (
	"context"
	"net/http"

	"github.com/gin-gonic/gin"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Routes(r gin.IRouter, rdb *redis.Client) {
	layers := []gin.HandlerFunc{gin.Recovery(), func(c *gin.Context) {
		if !first(c, rdb, c.GetHeader("Idempotency-Key")) {
			refuse(c, http.StatusConflict)
			return
		}
		c.Next()
	}}
	r.POST("/checkout", append(layers, func(c *gin.Context) { c.Error(pay(c.PostForm("customer"))) })...)
}

func refuse(c *gin.Context, status int) { c.AbortWithStatusPureJSON(status, gin.H{}) }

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
