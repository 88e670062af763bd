// The Redis key that the route checks and sets is gone after ten seconds, before a client gives up and resubmits.
// expect: error missingkey
package briefmark

import (
	"net/http"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Checkout(rdb *redis.Client) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		k := "busy:" + r.FormValue("customer")
		n, err := rdb.Exists(r.Context(), k).Result()
		if err != nil || n > 0 {
			return
		}
		rdb.Set(r.Context(), k, 1, 10*time.Second)
		pay(r.FormValue("customer"))
	}
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: &customer}) // want error missingkey
	return err
}
