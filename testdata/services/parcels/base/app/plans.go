package app

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/go-co-op/gocron/v2"
	"github.com/go-redsync/redsync/v4"

	"example.test/parcels/repo"
)

// Plans collects the monthly fee of business senders.
type Plans struct {
	shipments *repo.Shipments
	locks     *redsync.Redsync
	pay       Payments
}

func NewPlans(s *repo.Shipments, locks *redsync.Redsync, p Payments) *Plans {
	return &Plans{shipments: s, locks: locks, pay: p}
}

func (p *Plans) Start(ctx context.Context) error {
	scheduler, err := gocron.NewScheduler()
	if err != nil {
		return err
	}
	_, err = scheduler.NewJob(gocron.DurationJob(time.Hour), gocron.NewTask(func() {
		if err := p.collectAll(ctx); err != nil {
			log.Print(err)
		}
	}))
	scheduler.Start()
	return err
}

func (p *Plans) collectAll(ctx context.Context) error {
	mutex := p.locks.NewMutex("plans", redsync.WithExpiry(50*time.Minute))
	if err := mutex.TryLockContext(ctx); err != nil {
		return err
	}
	defer mutex.UnlockContext(ctx)

	plans, err := p.shipments.DuePlans(ctx)
	if err != nil {
		return err
	}
	for _, plan := range plans {
		if err := p.collect(ctx, plan); err != nil {
			log.Printf("plan %s: %v", plan.ID, err)
		}
	}
	return nil
}

func (p *Plans) collect(ctx context.Context, plan repo.Plan) error {
	ref := fmt.Sprintf("plan-%s-%s", plan.ID, plan.Period)
	paid, err := p.pay.Debited(ctx, ref)
	if err != nil {
		return err
	}
	if !paid {
		if err := p.pay.Debit(ctx, Money{Party: plan.Customer, Cents: plan.Cents, Ref: ref}); err != nil {
			return err
		}
	}
	return p.shipments.Settle(ctx, plan.ID)
}
