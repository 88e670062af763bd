// A handler gives the order a UUID only if it has none, with COALESCE, and pays under the one that is stored.
// A resubmit gets the first one.
// expect: quiet
package coalescedkey

import (
	"context"
	"net/http"

	"github.com/google/uuid"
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
	var key string
	err := s.DB.QueryRow(ctx, `UPDATE yurt_orders SET key = COALESCE(key, $2) WHERE id = $1 RETURNING key`,
		order, uuid.NewString()).Scan(&key)
	if err != nil {
		return err
	}
	return pay(ctx, s.Stripe, key, customer, 1200)
}

func pay(ctx context.Context, sc *stripe.Client, key, customer string, cents int64) error {
	params := &stripe.PaymentIntentCreateParams{
		Amount:   stripe.Int64(cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
		Confirm:  stripe.Bool(true),
	}
	params.SetIdempotencyKey(key)
	_, err := sc.V1PaymentIntents.Create(ctx, params) // want payment(request: stable key)
	return err
}
