// A gin middleware begins a transaction, runs the rest of the chain with Next, and commits after the keyed
// charge.
// expect: warning txclaim
package gintransaction

import (
	"database/sql"
	"log"
	"net/http"

	"github.com/gin-gonic/gin"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Routes(db *sql.DB) *gin.Engine {
	r := gin.New()
	r.POST("/orders/:id/pay", transactional(db), checkout)
	return r
}

func transactional(db *sql.DB) gin.HandlerFunc {
	return func(c *gin.Context) {
		tx, err := db.BeginTx(c, nil)
		if err != nil {
			c.AbortWithStatus(http.StatusServiceUnavailable)
			return
		}
		defer tx.Rollback()
		c.Set("tx", tx)
		c.Next() // want warning txclaim
		if err := tx.Commit(); err != nil {
			log.Print(err)
		}
	}
}

func checkout(c *gin.Context) {
	if err := pay(c.PostForm("customer"), "order-"+c.Param("id")); err != nil {
		c.Status(http.StatusBadGateway)
	}
}

func pay(customer, key string) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(900),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
	}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(request, transaction: stable key)
	return err
}
