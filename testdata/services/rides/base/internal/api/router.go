// Package api is the HTTP interface.
package api

import (
	"net/http"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/redis/go-redis/v9"
)

func NewRouter(h *Handlers, rdb *redis.Client) *gin.Engine {
	r := gin.New()
	r.Use(gin.Recovery())
	r.POST("/hooks/stripe", h.stripeEvent)

	v1 := r.Group("/v1", requireRider)
	paying := v1.Group("")
	paying.Use(oncePerKey(rdb))
	paying.POST("/rides/:id/pay", h.payRide)
	paying.POST("/passes", h.buyPass)
	return r
}

// requireRider reads the identity that the edge proxy has verified.
func requireRider(c *gin.Context) {
	rider := c.GetHeader("X-Rider-Id")
	if rider == "" {
		c.AbortWithStatus(http.StatusUnauthorized)
		return
	}
	c.Set("rider", rider)
}

const keyRetention = 30 * 24 * time.Hour

// oncePerKey refuses a request whose Idempotency-Key has been seen.
func oncePerKey(rdb *redis.Client) gin.HandlerFunc {
	return func(c *gin.Context) {
		key := c.GetHeader("Idempotency-Key")
		if key == "" {
			c.AbortWithStatus(http.StatusBadRequest)
			return
		}
		fresh, err := rdb.SetNX(c, "seen:"+c.GetString("rider")+":"+key, 1, keyRetention).Result()
		if err != nil {
			c.AbortWithStatus(http.StatusServiceUnavailable)
			return
		}
		if !fresh {
			c.AbortWithStatus(http.StatusConflict)
			return
		}
		c.Next()
	}
}
