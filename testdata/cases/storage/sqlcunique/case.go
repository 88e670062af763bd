// A handler creates a payment row through sqlc, stops on any error, and keys the call with the row's ID.
// The order is unique, so the insert is the claim and a resubmit gets no row.
// expect: quiet
package sqlcunique

import (
	"context"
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
	payment, err := New(s.DB).CreatePayment(ctx, CreatePaymentParams{OrderID: order, Customer: customer})
	if err != nil {
		return err
	}
	return pay(ctx, s.Stripe, payment.ID.String(), customer, 1200)
}

func pay(ctx context.Context, sc *stripe.Client, key, customer string, cents int64) error {
	params := &stripe.PaymentIntentCreateParams{
		Amount:   stripe.Int64(cents),
		Currency: stripe.String("usd"),
		Customer: stripe.String(customer),
		Confirm:  stripe.Bool(true),
	}
	params.SetIdempotencyKey(key)
	_, err := sc.V1PaymentIntents.Create(ctx, params) // want payment(request: stable key, claim)
	return err
}
