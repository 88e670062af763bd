// A handler creates a gorm row whose BeforeCreate hook gives it a UUID, and keys the payment with that.
// The hook runs on every resubmit.
// expect: error stablekey
package gormhook

import (
	"context"
	"net/http"

	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v82"
	"gorm.io/gorm"
)

type BikeHire struct {
	ID        uint
	OrderID   string
	Reference string
}

func Migrate(db *gorm.DB) error { return db.AutoMigrate(&BikeHire{}) }

func (h *BikeHire) BeforeCreate(*gorm.DB) error {
	h.Reference = uuid.NewString()
	return nil
}

type Server struct {
	DB     *gorm.DB
	Stripe *stripe.Client
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := s.collect(r.Context(), r.FormValue("order"), r.FormValue("customer")); err != nil {
		http.Error(w, "not paid", http.StatusBadGateway)
	}
}

func (s *Server) collect(ctx context.Context, order, customer string) error {
	row := BikeHire{OrderID: order}
	if err := s.DB.WithContext(ctx).Create(&row).Error; err != nil {
		return err
	}
	return pay(ctx, s.Stripe, row.Reference, customer, 1200) // want error stablekey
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
