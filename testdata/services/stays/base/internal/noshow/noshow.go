// Package noshow charges the guests who never came.
package noshow

import (
	"context"
	"log/slog"
	"time"

	"github.com/samber/do/v2"

	"example.test/stays/internal/psp"
	"example.test/stays/internal/store"
)

const lockID = 7101

type Sweeper struct {
	store *store.Store
	psp   psp.Processor
}

func New(i do.Injector) (*Sweeper, error) {
	return &Sweeper{store: do.MustInvoke[*store.Store](i), psp: do.MustInvoke[psp.Processor](i)}, nil
}

func (s *Sweeper) Run(ctx context.Context) {
	tick := time.NewTicker(10 * time.Minute)
	defer tick.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-tick.C:
			if err := s.store.Exclusively(ctx, lockID, func() error { return s.sweep(ctx) }); err != nil {
				slog.Error("no-show sweep", "err", err)
			}
		}
	}
}

func (s *Sweeper) sweep(ctx context.Context) error {
	late, err := s.store.NoShows(ctx)
	if err != nil {
		return err
	}
	for _, b := range late {
		_, err := s.psp.Charge(ctx, psp.Charge{
			Customer: b.CustomerID, Card: b.CardID, Cents: b.TotalCents - b.DepositCents,
			Key: "noshow/" + b.ID,
		})
		if err != nil {
			slog.Warn("no-show fee", "booking", b.ID, "err", err)
			continue
		}
		if err := s.store.SetState(ctx, b.ID, "no_show"); err != nil {
			return err
		}
	}
	return nil
}
