package repo

import (
	"context"
	"errors"

	"gorm.io/gorm"

	"example.test/rides/internal/model"
)

var ErrExists = errors.New("already exists")

type Transfers struct{ db *gorm.DB }

func NewTransfers(db *gorm.DB) *Transfers { return &Transfers{db: db} }

func (r *Transfers) Create(ctx context.Context, t *model.DriverTransfer) error {
	err := r.db.WithContext(ctx).Create(t).Error
	if errors.Is(err, gorm.ErrDuplicatedKey) {
		return ErrExists
	}
	return err
}

func (r *Transfers) Sent(ctx context.Context, t *model.DriverTransfer, stripeID string) error {
	return r.db.WithContext(ctx).Model(t).Update("stripe_id", stripeID).Error
}

func (r *Transfers) ForRide(ctx context.Context, rideID string) (model.DriverTransfer, error) {
	var t model.DriverTransfer
	err := r.db.WithContext(ctx).Where("ride_id = ?", rideID).Take(&t).Error
	return t, err
}

const insertClawback = `
	INSERT INTO clawbacks (dispute_id, transfer_id, cents)
	VALUES (?, ?, ?)
	ON CONFLICT (dispute_id) DO NOTHING`

// NoteClawback reports whether the dispute is new.
func (r *Transfers) NoteClawback(ctx context.Context, disputeID string, transferID uint64, cents int64) (bool, error) {
	res := r.db.WithContext(ctx).Exec(insertClawback, disputeID, transferID, cents)
	if res.Error != nil {
		return false, res.Error
	}
	return res.RowsAffected != 0, nil
}
