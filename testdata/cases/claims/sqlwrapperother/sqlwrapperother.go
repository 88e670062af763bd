// The same wrapper runs a real claim for another feature. The statement that gates this charge changes a
// column that it does not test, so it succeeds every time.
// expect: warning consumerclaim
package sqlwrapperother

import (
	"context"
	"database/sql"
	"encoding/json"

	"github.com/segmentio/kafka-go"
	"github.com/stripe/stripe-go/v76"
	"github.com/stripe/stripe-go/v76/invoiceitem"
)

type Order struct {
	ID, Customer string
	Cents        int64
}

func affected(ctx context.Context, db *sql.DB, query string, args ...any) (int64, error) {
	res, err := db.ExecContext(ctx, query, args...)
	if err != nil {
		return 0, err
	}
	return res.RowsAffected()
}

func FirstVisit(ctx context.Context, db *sql.DB, user string) (bool, error) {
	n, err := affected(ctx, db, "INSERT INTO visits (id) VALUES ($1) ON CONFLICT DO NOTHING", user)
	return n == 1, err
}

func Handle(ctx context.Context, db *sql.DB, msg kafka.Message) error {
	var o Order
	if err := json.Unmarshal(msg.Value, &o); err != nil {
		return err
	}
	n, err := affected(ctx, db, "UPDATE orders SET status = 'charging' WHERE id = $1", o.ID)
	if err != nil || n == 0 {
		return err
	}
	return pay(o) // want warning consumerclaim
}

func pay(o Order) error {
	params := &stripe.InvoiceItemParams{
		Amount:   stripe.Int64(o.Cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(o.Customer),
	}
	params.SetIdempotencyKey("order-" + o.ID)
	_, err := invoiceitem.New(params) // want payment(consumer: stable key)
	return err
}
