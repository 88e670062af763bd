// A handler marks the order's gorm row as paying and puts its UpdatedAt in the key.
// gorm rewrites that on every update.
// expect: error stablekey
package gormupdatedat

import (
	"context"
	"fmt"
	"net/http"

	"github.com/stripe/stripe-go/v82"
	"gorm.io/gorm"
)

type BoatHire struct {
	gorm.Model
	OrderID, State string
}

func Migrate(db *gorm.DB) error { return db.AutoMigrate(&BoatHire{}) }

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
	var row BoatHire
	if err := s.DB.WithContext(ctx).First(&row, "order_id = ?", order).Error; err != nil {
		return err
	}
	if err := s.DB.WithContext(ctx).Model(&row).Update("state", "paying").Error; err != nil {
		return err
	}
	return pay(ctx, s.Stripe, fmt.Sprintf("%d-%d", row.ID, row.UpdatedAt.Unix()), customer, 1200) // want error stablekey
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
