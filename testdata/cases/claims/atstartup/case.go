// A row is claimed once at start-up. That says nothing of the payments that a consumer later retries.
// expect: warning retryclaim, warning consumerclaim
package atstartup

import (
	"database/sql"

	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

func Run(db *sql.DB, worker string, deliveries <-chan amqp.Delivery) error {
	res, err := db.Exec("INSERT INTO workers (name) VALUES (?) ON CONFLICT DO NOTHING", worker)
	if err != nil {
		return err
	}
	if n, err := res.RowsAffected(); n == 0 {
		return err
	}
	for d := range deliveries {
		for range 3 {
			if pay(d.UserId, "order-"+string(d.Body)) == nil { // want warning consumerclaim; warning retryclaim
				break
			}
		}
	}
	return nil
}

func pay(customer, key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(700), Currency: stripe.String("usd"), Customer: stripe.String(customer)}
	if key != "" {
		params.SetIdempotencyKey(key)
	}
	_, err := charge.New(params) // want payment(consumer, retry: stable key, assumed claim)
	return err
}
