// The route reads a switch from Redis and notes the customer under another key, which is no prior check.
// expect: error missingkey
package otherrediskey

import (
	"net/http"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Checkout(rdb *redis.Client) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		ctx, id := r.Context(), r.FormValue("customer")
		blocked, err := rdb.Exists(ctx, "blocked:"+id).Result()
		if err != nil || blocked > 0 {
			return
		}
		if err := rdb.Set(ctx, "last-visit:"+id, time.Now(), 0).Err(); err != nil {
			return
		}
		if err := pay(id); err != nil {
			w.WriteHeader(http.StatusBadGateway)
		}
	}
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: &customer}) // want error missingkey
	return err
}
