// Package repo keeps the rows in PostgreSQL.
package repo

import (
	"context"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"example.test/rides/internal/model"
)

type Charges struct{ db *gorm.DB }

func NewCharges(db *gorm.DB) *Charges { return &Charges{db: db} }

// Open records a ride's charge, and reports whether it is the first to.
func (r *Charges) Open(ctx context.Context, c *model.Charge) (bool, error) {
	res := r.db.WithContext(ctx).Clauses(clause.OnConflict{
		Columns:   []clause.Column{{Name: "ride_id"}},
		DoNothing: true,
	}).Create(c)
	return res.RowsAffected == 1, res.Error
}

func (r *Charges) Settle(ctx context.Context, id uint64, state, intent string) error {
	return r.db.WithContext(ctx).Model(&model.Charge{}).Where("id = ?", id).
		Updates(map[string]any{"state": state, "intent_id": intent}).Error
}

// Stuck lists the charges with no known outcome whose keys Stripe still has.
func (r *Charges) Stuck(ctx context.Context) ([]model.Charge, error) {
	var stuck []model.Charge
	err := r.db.WithContext(ctx).
		Where("state = ?", "pending").
		Where("created_at < ?", time.Now().Add(-5*time.Minute)).
		Where("created_at > ?", time.Now().Add(-20*time.Hour)).
		Limit(100).Find(&stuck).Error
	return stuck, err
}
