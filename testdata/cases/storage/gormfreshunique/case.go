// A handler creates a gorm row, stops on any error, and keys the payment with the ID that gorm fills in.
// The order is unique, so the insert is the claim and a resubmit gets no row.
// expect: quiet
package gormfreshunique

import (
	"context"
	"fmt"
	"net/http"

	"github.com/stripe/stripe-go/v82"
	"gorm.io/gorm"
)

type CarHire struct {
	gorm.Model
	OrderID string `gorm:"uniqueIndex"`
}

func Migrate(db *gorm.DB) error { return db.AutoMigrate(&CarHire{}) }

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
	row := CarHire{OrderID: order}
	if err := s.DB.WithContext(ctx).Create(&row).Error; err != nil {
		return err
	}
	return pay(ctx, s.Stripe, fmt.Sprint("hire-", row.ID), customer, 1200)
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
