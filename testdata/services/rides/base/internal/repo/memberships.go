package repo

import (
	"context"
	"time"

	"gorm.io/gorm"

	"example.test/rides/internal/model"
)

type Memberships struct{ db *gorm.DB }

func NewMemberships(db *gorm.DB) *Memberships { return &Memberships{db: db} }

// Atomically runs do with a repository whose writes commit together.
func (r *Memberships) Atomically(ctx context.Context, do func(*Memberships) error) error {
	return r.db.WithContext(ctx).Transaction(func(tx *gorm.DB) error { return do(&Memberships{db: tx}) })
}

func (r *Memberships) Due(ctx context.Context) ([]model.Membership, error) {
	var due []model.Membership
	err := r.db.WithContext(ctx).Preload("Rider").Where("renews_on <= ?", time.Now()).Find(&due).Error
	return due, err
}

// BeginPeriod reports whether nothing has billed the period yet.
func (r *Memberships) BeginPeriod(ctx context.Context, id, period string) (bool, error) {
	res := r.db.WithContext(ctx).Exec(
		`INSERT INTO membership_periods (membership_id, period) VALUES (?, ?) ON CONFLICT DO NOTHING`, id, period)
	return res.RowsAffected == 1, res.Error
}

func (r *Memberships) Extend(ctx context.Context, m model.Membership) error {
	return r.db.WithContext(ctx).Model(&model.Membership{}).Where("id = ?", m.ID).
		Update("renews_on", m.RenewsOn.AddDate(0, 1, 0)).Error
}
