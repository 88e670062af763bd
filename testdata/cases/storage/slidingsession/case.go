// The route renews the session that it has found in Redis. It is the run that finds none which stops.
// expect: error missingkey
package slidingsession

import (
	"net/http"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Checkout(rdb *redis.Client) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		k := "session:" + r.Header.Get("Authorization")
		n, err := rdb.Exists(r.Context(), k).Result()
		if err != nil || n == 0 {
			return
		}
		rdb.Set(r.Context(), k, 1, time.Hour)
		pay(r.FormValue("customer"))
	}
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: &customer}) // want error missingkey
	return err
}
