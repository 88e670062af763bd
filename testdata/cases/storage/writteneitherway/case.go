// The state that the consumer tests is written by one of two statements before it pays.
// expect: quiet
package writteneitherway

import (
	"database/sql"

	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Bill struct {
	ID, Status string
}

func get(db *sql.DB, id string) (*Bill, error) {
	var b Bill
	err := db.QueryRow(`SELECT id, status FROM wharf_bills WHERE id = $1`, id).Scan(&b.ID, &b.Status)
	return &b, err
}

func save(db *sql.DB, id, to string, note string) error {
	if note != "" {
		_, err := db.Exec(`UPDATE wharf_bills SET status = $2, note = $3 WHERE id = $1`, id, to, note)
		return err
	}
	_, err := db.Exec(`UPDATE wharf_bills SET status = $2 WHERE id = $1`, id, to)
	return err
}

func Handle(db *sql.DB, d amqp.Delivery) error {
	b, err := get(db, string(d.Body))
	if err != nil {
		return err
	}
	if b.Status != "due" {
		return nil
	}
	if err := save(db, b.ID, "charging", d.AppId); err != nil {
		return err
	}
	return payOnce(d.UserId, b.ID)
}

func payOnce(customer, key string) error {
	params := &stripe.ChargeParams{Amount: stripe.Int64(900), Customer: &customer}
	params.SetIdempotencyKey(key)
	_, err := charge.New(params) // want payment(consumer: stable key, prior check)
	return err
}
