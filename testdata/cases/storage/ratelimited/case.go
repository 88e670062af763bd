// A middleware reads and writes one Redis key, but only to limit the rate, which lets a repeat through.
// expect: error missingkey
package ratelimited

import (
	"errors"
	"net/http"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func limit(rdb *redis.Client, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		key := "rate:" + r.RemoteAddr
		n, err := rdb.Get(r.Context(), key).Int()
		if err != nil && !errors.Is(err, redis.Nil) {
			return
		}
		if n > 100 {
			return
		}
		rdb.Set(r.Context(), key, n+1, time.Minute)
		next.ServeHTTP(w, r)
	})
}

func Serve(rdb *redis.Client) {
	http.Handle("POST /pay", limit(rdb, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		pay(r.FormValue("customer"))
	})))
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: &customer}) // want error missingkey
	return err
}
