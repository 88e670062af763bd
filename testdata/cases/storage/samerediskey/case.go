// The route reads the Redis key that it sets before it pays, which stops a repeat but not a race.
// expect: warning missingkey
package samerediskey

import (
	"fmt"
	"net/http"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func started(id string) string { return fmt.Sprintf("started:%s", id) }

func Checkout(rdb *redis.Client) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		ctx, id := r.Context(), r.FormValue("customer")
		found, err := rdb.Exists(ctx, started(id)).Result()
		if err != nil || found > 0 {
			return
		}
		if err := rdb.Set(ctx, "started:"+id, time.Now(), 0).Err(); err != nil {
			return
		}
		if err := pay(id); err != nil {
			w.WriteHeader(http.StatusBadGateway)
		}
	}
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: &customer}) // want warning missingkey; payment(request: no key, prior check)
	return err
}
