// A handler marks the order as paying and puts the revision that RETURNING gives back in the key.
// A trigger counts the revision up on every update.
// expect: error stablekey
package triggercolumn

import (
	"context"
	"fmt"
	"net/http"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stripe/stripe-go/v82"
)

type Server struct {
	DB     *pgxpool.Pool
	Stripe *stripe.Client
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := s.collect(r.Context(), r.FormValue("order"), r.FormValue("customer")); err != nil {
		http.Error(w, "not paid", http.StatusBadGateway)
	}
}

func (s *Server) collect(ctx context.Context, order, customer string) error {
	var revision int
	err := s.DB.QueryRow(ctx, `UPDATE raft_orders SET state = 'paying' WHERE id = $1 RETURNING revision`, order).Scan(&revision)
	if err != nil {
		return err
	}
	return pay(ctx, s.Stripe, fmt.Sprintf("%s-%d", order, revision), customer, 1200) // want error stablekey
}

func pay(ctx context.Context, sc *stripe.Client, key, customer string, cents int64) error {
	params := &stripe.PaymentIntentCreateParams{
		Amount:   stripe.Int64(cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
		Confirm:  stripe.Bool(true),
	}
	params.SetIdempotencyKey(key)
	_, err := sc.V1PaymentIntents.Create(ctx, params)
	return err
}
