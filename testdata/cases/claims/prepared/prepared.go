// The claim is a statement that the constructor prepares and keeps in a field.
// expect: quiet
package prepared

import (
	"database/sql"
	"encoding/json"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/charge"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

type Handler struct{ admit *sql.Stmt }

func NewHandler(db *sql.DB) (*Handler, error) {
	stmt, err := db.Prepare(`INSERT OR IGNORE INTO inbox (id) VALUES (?)`)
	return &Handler{admit: stmt}, err
}

func (h *Handler) Handle(msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	res, err := h.admit.Exec(o.ID)
	if err != nil {
		return err
	}
	if n, err := res.RowsAffected(); err != nil || n == 0 {
		return err
	}
	return pay(o)
}

func pay(o Order) error {
	params := &stripe.ChargeParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := charge.New(params) // want payment(consumer: stable key, assumed claim)
	return err
}
