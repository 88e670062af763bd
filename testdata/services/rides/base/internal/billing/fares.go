package billing

import (
	"context"
	"errors"
	"fmt"

	"example.test/rides/internal/model"
	"example.test/rides/internal/repo"
)

var ErrAlreadyPaid = errors.New("the ride is paid, or being paid")

const dayPassCents = 1500

type Fares struct {
	rides   *repo.Rides
	charges *repo.Charges
	gateway Gateway
}

func NewFares(rides *repo.Rides, charges *repo.Charges, gateway Gateway) *Fares {
	return &Fares{rides: rides, charges: charges, gateway: gateway}
}

func (f *Fares) PayRide(ctx context.Context, rideID string) error {
	ride, err := f.rides.Get(ctx, rideID)
	if err != nil {
		return err
	}
	charge := &model.Charge{
		RideID:         ride.ID,
		IdempotencyKey: "ride-" + ride.ID,
		Customer:       ride.Rider.StripeCustomer,
		Card:           ride.Rider.DefaultCard,
		Cents:          ride.FareCents,
		State:          "pending",
	}
	first, err := f.charges.Open(ctx, charge)
	if err != nil {
		return err
	}
	if !first {
		return ErrAlreadyPaid
	}
	return f.submit(ctx, charge)
}

func (f *Fares) submit(ctx context.Context, c *model.Charge) error {
	intent, err := f.gateway.Charge(ctx, Debit{Key: c.IdempotencyKey, Customer: c.Customer, Card: c.Card, Cents: c.Cents})
	if errors.Is(err, ErrDeclined) {
		return errors.Join(err, f.charges.Settle(ctx, c.ID, "declined", ""))
	}
	if err != nil {
		return err // it stays pending, for Recover
	}
	return f.charges.Settle(ctx, c.ID, "paid", intent)
}

// Recover sends again the charges whose outcome was lost.
func (f *Fares) Recover(ctx context.Context) error {
	stuck, err := f.charges.Stuck(ctx)
	if err != nil {
		return err
	}
	var errs []error
	for i := range stuck {
		errs = append(errs, f.submit(ctx, &stuck[i]))
	}
	return errors.Join(errs...)
}

func (f *Fares) ChargeCancellation(ctx context.Context, rideID string) error {
	ride, err := f.rides.Get(ctx, rideID)
	if err != nil {
		return err
	}
	started, err := f.rides.StartFee(ctx, ride.ID)
	if err != nil || !started {
		return err
	}
	_, err = f.gateway.Charge(ctx, Debit{
		Key:      "cancel-" + ride.ID,
		Customer: ride.Rider.StripeCustomer,
		Card:     ride.Rider.DefaultCard,
		Cents:    ride.FeeCents,
	})
	if err != nil {
		return fmt.Errorf("cancellation fee of %s: %w", ride.ID, err)
	}
	return f.rides.SetFeeState(ctx, ride.ID, "paid")
}

// BuyDayPass may be called many times by one rider, so only the app's token tells a purchase from its repeat.
func (f *Fares) BuyDayPass(ctx context.Context, riderID, token string) error {
	rider, err := f.rides.Rider(ctx, riderID)
	if err != nil {
		return err
	}
	_, err = f.gateway.Charge(ctx, Debit{
		Key:      fmt.Sprintf("pass-%s-%s", rider.ID, token),
		Customer: rider.StripeCustomer,
		Card:     rider.DefaultCard,
		Cents:    dayPassCents,
	})
	return err
}
