// The Redis key that the route checks and sets is deleted whatever comes of the payment.
// expect: error missingkey
package deletedmark

import (
	"net/http"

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
		rdb.Set(r.Context(), k, 1, 0)
		defer rdb.Del(r.Context(), k)
		pay(r.FormValue("customer"))
	}
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: &customer}) // want error missingkey
	return err
}
