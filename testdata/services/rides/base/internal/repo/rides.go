package repo

import (
	"context"

	"gorm.io/gorm"

	"example.test/rides/internal/model"
)

type Rides struct{ db *gorm.DB }

func NewRides(db *gorm.DB) *Rides { return &Rides{db: db} }

func (r *Rides) Get(ctx context.Context, id string) (model.Ride, error) {
	var ride model.Ride
	err := r.db.WithContext(ctx).Preload("Rider").First(&ride, "id = ?", id).Error
	return ride, err
}

func (r *Rides) Rider(ctx context.Context, id string) (model.Rider, error) {
	var rider model.Rider
	err := r.db.WithContext(ctx).First(&rider, "id = ?", id).Error
	return rider, err
}

// StartFee reports whether this call took the ride's cancellation fee.
func (r *Rides) StartFee(ctx context.Context, id string) (bool, error) {
	res := r.db.WithContext(ctx).Model(&model.Ride{}).
		Where("id = ? AND fee_state = ?", id, "due").
		Update("fee_state", "charging")
	return res.RowsAffected > 0, res.Error
}

func (r *Rides) SetFeeState(ctx context.Context, id, state string) error {
	return r.db.WithContext(ctx).Model(&model.Ride{}).Where("id = ?", id).Update("fee_state", state).Error
}
