// One function adds the claim to a gin engine, and a later one the keyless route.
// expect: warning missingkey
package ginearlyhelper

import (
	"context"
	"net/http"

	"github.com/gin-gonic/gin"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Server struct {
	engine *gin.Engine
	rdb    *redis.Client
}

func New(rdb *redis.Client) *Server {
	s := &Server{engine: gin.Default(), rdb: rdb}
	s.middleware()
	s.routes()
	return s
}

func (s *Server) middleware() { s.engine.Use(gin.Logger(), once(s.rdb)) }

func (s *Server) routes() {
	s.engine.Group("/v1").Match([]string{"POST", "PUT"}, "/checkout", checkout)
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
	_, err := charge.New(&stripe.ChargeParams{ // want warning missingkey; payment(request: no key, claim)
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	})
	return err
}
