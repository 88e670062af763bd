// Package cancel undoes a booking.
package cancel

import (
	"context"
	"time"

	"go.temporal.io/sdk/workflow"

	"example.test/stays/internal/psp"
	"example.test/stays/internal/store"
)

func Workflow(ctx workflow.Context, bookingID string) error {
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{StartToCloseTimeout: time.Minute})
	var a *Activities
	if err := workflow.ExecuteActivity(ctx, a.Release, bookingID).Get(ctx, nil); err != nil {
		return err
	}
	return workflow.ExecuteActivity(ctx, a.RefundDeposit, bookingID).Get(ctx, nil)
}

type Activities struct {
	Store     *store.Store
	Processor psp.Processor
}

func (a *Activities) Release(ctx context.Context, bookingID string) error {
	return a.Store.SetState(ctx, bookingID, "cancelled")
}

// RefundDeposit gives half of the deposit back.
func (a *Activities) RefundDeposit(ctx context.Context, bookingID string) error {
	b, err := a.Store.Booking(ctx, bookingID)
	if err != nil {
		return err
	}
	return a.Processor.RefundOnce(ctx, b.DepositIntent, b.DepositCents/2, "cancel/"+b.ID)
}
