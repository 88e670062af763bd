// The route reads a user from a cache and puts it back. A run that finds the entry pays all the same.
// expect: error missingkey
package cachedrecord

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type User struct {
	ID, Customer string
	Active       bool
}

func load(ctx context.Context, rdb *redis.Client, db *sql.DB, id string) (*User, error) {
	var u User
	raw, err := rdb.Get(ctx, "user:"+id).Bytes()
	if err == nil {
		return &u, json.Unmarshal(raw, &u)
	}
	if !errors.Is(err, redis.Nil) {
		return nil, err
	}
	if err := db.QueryRow(`SELECT id, customer, active FROM users WHERE id = $1`, id).Scan(&u.ID, &u.Customer, &u.Active); err != nil {
		return nil, err
	}
	return &u, nil
}

func Checkout(rdb *redis.Client, db *sql.DB) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		u, err := load(r.Context(), rdb, db, r.FormValue("user"))
		if err != nil {
			return
		}
		if !u.Active {
			return
		}
		raw, _ := json.Marshal(u)
		rdb.Set(r.Context(), "user:"+u.ID, raw, time.Hour)
		pay(u.Customer)
	}
}

func pay(customer string) error {
	_, err := charge.New(&stripe.ChargeParams{Amount: stripe.Int64(900), Customer: &customer}) // want error missingkey
	return err
}
