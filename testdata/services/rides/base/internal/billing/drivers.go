package billing

import (
	"context"
	"errors"
	"strconv"

	"example.test/rides/internal/model"
	"example.test/rides/internal/repo"
)

type Drivers struct {
	transfers *repo.Transfers
	gateway   Gateway
}

func NewDrivers(transfers *repo.Transfers, gateway Gateway) *Drivers {
	return &Drivers{transfers: transfers, gateway: gateway}
}

func (d *Drivers) PayShare(ctx context.Context, rideID, account string, fareCents int64) error {
	t := &model.DriverTransfer{RideID: rideID, Cents: fareCents * 3 / 4}
	switch err := d.transfers.Create(ctx, t); {
	case errors.Is(err, repo.ErrExists):
		return nil
	case err != nil:
		return err
	}
	id, err := d.gateway.Transfer(ctx, "share-"+strconv.FormatUint(t.ID, 10), account, t.Cents)
	if err != nil {
		return err
	}
	return d.transfers.Sent(ctx, t, id)
}

// ClawBack takes half of a disputed ride's share back from its driver.
func (d *Drivers) ClawBack(ctx context.Context, disputeID, rideID string) error {
	t, err := d.transfers.ForRide(ctx, rideID)
	if err != nil {
		return err
	}
	isNew, err := d.transfers.NoteClawback(ctx, disputeID, t.ID, t.Cents/2)
	if err != nil || !isNew {
		return err
	}
	return d.gateway.Reverse(ctx, "clawback-"+disputeID, t.StripeID, t.Cents/2)
}
