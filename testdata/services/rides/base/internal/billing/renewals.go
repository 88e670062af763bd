package billing

import (
	"context"
	"log/slog"

	"example.test/rides/internal/model"
	"example.test/rides/internal/repo"
)

type Renewals struct {
	memberships *repo.Memberships
	gateway     Gateway
}

func NewRenewals(memberships *repo.Memberships, gateway Gateway) *Renewals {
	return &Renewals{memberships: memberships, gateway: gateway}
}

func (r *Renewals) RenewDue(ctx context.Context) error {
	due, err := r.memberships.Due(ctx)
	if err != nil {
		return err
	}
	for _, m := range due {
		if err := r.renew(ctx, m); err != nil {
			slog.ErrorContext(ctx, "renewal", "membership", m.ID, "err", err)
		}
	}
	return nil
}

func (r *Renewals) renew(ctx context.Context, m model.Membership) error {
	period := m.RenewsOn.Format("2006-01")
	first, err := r.memberships.BeginPeriod(ctx, m.ID, period)
	if err != nil || !first {
		return err
	}
	debit := Debit{
		Key:      "membership-" + m.ID + "-" + period,
		Customer: m.Rider.StripeCustomer,
		Card:     m.Rider.DefaultCard,
		Cents:    m.Cents,
	}
	if _, err := r.gateway.Charge(ctx, debit); err != nil {
		return err
	}
	return r.memberships.Extend(ctx, m)
}
