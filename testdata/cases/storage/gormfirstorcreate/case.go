// A handler finds or creates the order's gorm row and keys the payment with its ID.
// A resubmit gets the row that was there.
// expect: quiet
package gormfirstorcreate

import (
	"context"
	"fmt"
	"net/http"

	"github.com/stripe/stripe-go/v82"
	"gorm.io/gorm"
)

type BusHire struct {
	gorm.Model
	OrderID string `gorm:"uniqueIndex"`
}

func Migrate(db *gorm.DB) error { return db.AutoMigrate(&BusHire{}) }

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
	var row BusHire
	if err := s.DB.WithContext(ctx).FirstOrCreate(&row, BusHire{OrderID: order}).Error; err != nil {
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
	_, err := sc.V1PaymentIntents.Create(ctx, params) // want payment(request: stable key)
	return err
}
