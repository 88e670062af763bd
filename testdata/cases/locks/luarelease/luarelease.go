// A SETNX with a random token is released by a deferred Lua script, so it is held during the billing.
// expect: quiet
package luarelease

import (
	"context"
	"log"
	"time"

	"github.com/google/uuid"
	"github.com/jmoiron/sqlx"
	"github.com/redis/go-redis/v9"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

var unlock = redis.NewScript(`
if redis.call("get", KEYS[1]) == ARGV[1] then
	return redis.call("del", KEYS[1])
end
return 0`)

func Run(ctx context.Context, rdb *redis.Client, db *sqlx.DB) {
	for range time.Tick(time.Hour) {
		tick(ctx, rdb, db)
	}
}

func tick(ctx context.Context, rdb *redis.Client, db *sqlx.DB) {
	token := uuid.NewString()
	if won, err := rdb.SetNX(ctx, "lock:billing", token, time.Hour).Result(); err != nil || !won {
		return
	}
	defer unlock.Run(ctx, rdb, []string{"lock:billing"}, token)
	bill(ctx, db)
}

func bill(ctx context.Context, db *sqlx.DB) {
	var orders []Order
	if err := db.SelectContext(ctx, &orders, `SELECT id, customer, cents FROM orders WHERE NOT paid`); err != nil {
		log.Print(err)
		return
	}
	for _, o := range orders {
		if err := pay(o); err != nil {
			log.Print(err)
		}
	}
}

func pay(o Order) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := charge.New(params) // want payment(schedule: stable key, lock)
	return err
}
